package dev.weir.limit.lockout;

import dev.weir.limit.Digest;
import java.util.Arrays;

/**
 * The places from which one account has signed in. A place is a digest of the exact name and a
 * network or a browser, and its top bits tell which spelling of the name that was.
 *
 * <p>A server may have a million places, so they are no objects. An account's are one array, in
 * which each has three longs: the place, the time of its last visit, and the address of that visit
 * beside the place's marks. The marks are stored, so their values must not change.
 */
final class Places {
  static final long[] NONE = {};
  static final int TIME = 1;
  static final int LENGTH = 3;

  /** It has been used on several days, or an operator trusts it. */
  static final int SETTLED = 1;

  static final int BROWSER = 2;

  /** It is a browser that has sent its id back. */
  static final int RETURNED = 4;

  /** A login has come from there for certain. */
  static final int FIRSTHAND = 8;

  /** A login has come from there on the word of a proxy that may be lying. */
  static final int HEARSAY = 16;

  private static final int DETAILS = 2;
  private static final long SPELLING = -1L << 48;

  // Each spelling has this many. A client that keeps no cookies uses up only the new browsers.
  private static final int MOST_NETWORKS = 32;
  private static final int MOST_BROWSERS = 24;
  private static final int MOST_NEW_BROWSERS = 8;

  // All spellings together have this many. The rest is for each one's first network and browser.
  private static final int MOST = 80;
  private static final int MOST_WITH_FIRSTS = 96;

  private Places() {}

  static long placeOf(long exactName, long high, long low, Digest hashes) {
    long digest = hashes.of(hashes.of(high, low), exactName);
    return (exactName & SPELLING) | (digest & ~SPELLING);
  }

  /** An IPv4 address or IPv6 /64 in 32 bits. Its last byte tells it from its /24 or /56. */
  static int shortAddress(long address) {
    return (int) address ^ (int) (address >>> Integer.SIZE) << Byte.SIZE;
  }

  static int marksAt(long[] places, int index) {
    return (int) places[index + DETAILS];
  }

  static int addressAt(long[] places, int index) {
    return (int) (places[index + DETAILS] >>> Integer.SIZE);
  }

  static void put(long[] places, int index, long place, long at, int marks, int address) {
    places[index] = place;
    places[index + TIME] = at;
    places[index + DETAILS] = (long) address << Integer.SIZE | Integer.toUnsignedLong(marks);
  }

  /** How long a place with these marks stays familiar after a visit. */
  static long lifetime(int marks) {
    return (marks & BROWSER) == 0 ? Rules.MONTH : Rules.HALF_YEAR;
  }

  /** Negative if the place is not among them. */
  static int indexOf(long[] places, long place) {
    int index = places.length - LENGTH;
    while (index >= 0 && places[index] != place) {
      index -= LENGTH;
    }
    return index;
  }

  /**
   * Where a visit goes: to the place's own index, or past the end, or else over another place of
   * its spelling and kind. "Admin" may be another user than "admin", and must not push the other's
   * places out. Negative if there is no room for it.
   */
  static int indexFor(long[] places, long place, int marks, long at) {
    int own = indexOf(places, place);
    if (own >= 0) {
      return own;
    }
    int ofKind = 0;
    int newBrowsers = 0;
    int victim = -1;
    for (int i = 0; i < places.length; i += LENGTH) {
      if (((places[i] ^ place) & SPELLING) == 0 && ((marksAt(places, i) ^ marks) & BROWSER) == 0) {
        ofKind++;
        newBrowsers += isNewBrowser(marksAt(places, i)) ? 1 : 0;
        victim = isBetterVictim(places, i, victim, marks, at) ? i : victim;
      }
    }
    boolean isFull =
        ofKind >= ((marks & BROWSER) == 0 ? MOST_NETWORKS : MOST_BROWSERS)
            || (isNewBrowser(marks) && newBrowsers >= MOST_NEW_BROWSERS)
            || places.length >= LENGTH * (ofKind == 0 ? MOST_WITH_FIRSTS : MOST);
    return isFull ? victim : places.length;
  }

  /**
   * A new browser replaces the latest of its like, so an endless row of them takes up one place.
   * Any other replaces the quietest, but a place of one day never a settled one that is in use.
   */
  private static boolean isBetterVictim(long[] places, int index, int best, int marks, long at) {
    long time = places[index + TIME];
    if (isNewBrowser(marks)) {
      return isNewBrowser(marksAt(places, index)) && (best < 0 || time - places[best + TIME] >= 0);
    }
    boolean isKept = (marksAt(places, index) & ~marks & SETTLED) != 0 && at - time < Rules.MONTH;
    return !isKept && (best < 0 || time - places[best + TIME] < 0);
  }

  static boolean hasSpelling(long[] places, long exactName) {
    for (int i = 0; i < places.length; i += LENGTH) {
      if (((places[i] ^ exactName) & SPELLING) == 0) {
        return true;
      }
    }
    return false;
  }

  static boolean isNewBrowser(int marks) {
    return (marks & (BROWSER | RETURNED)) == BROWSER;
  }

  /** Whether any spelling has signed in from the network of this address since then. */
  static boolean hasVisitSince(long[] places, int address, long since) {
    for (int i = 0; i < places.length; i += LENGTH) {
      if ((addressAt(places, i) ^ address) >>> Byte.SIZE == 0 && places[i + TIME] - since >= 0) {
        return true;
      }
    }
    return false;
  }

  static long sinceLatest(long[] places, long now) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < places.length; i += LENGTH) {
      least = Math.min(least, now - places[i + TIME]);
    }
    return least;
  }

  /** Those that were visited after a time, and are still familiar. It may reuse the array. */
  static long[] visitedAfter(long[] places, long time, long now) {
    int kept = 0;
    for (int i = 0; i < places.length; i += LENGTH) {
      if (places[i + TIME] - time > 0 && now - places[i + TIME] < lifetime(marksAt(places, i))) {
        System.arraycopy(places, i, places, kept, LENGTH);
        kept += LENGTH;
      }
    }
    return kept == places.length ? places : Arrays.copyOf(places, kept);
  }
}
