package dev.weir.limit.lockout;

import dev.weir.limit.Digest;
import java.util.Arrays;

/**
 * The places from which one account has signed in. A place is a digest of a network and the exact
 * name, and its top bits tell which spelling of the name that was.
 *
 * <p>A server may have a million places, so they are no objects. An account's are one array, in
 * which each has three longs: the place, the time of its last visit, and where that came from.
 */
final class Places {
  static final long[] NONE = {};
  static final int TIME = 1;
  static final int ADDRESS = 2;
  static final int LENGTH = 3;

  private static final long SPELLING = -1L << 48;
  private static final int MOST = 32;

  private Places() {}

  static long placeOf(long exactName, long networkHigh, long networkLow, Digest hashes) {
    long digest = hashes.of(hashes.of(networkHigh, networkLow), exactName);
    return (exactName & SPELLING) | (digest & ~SPELLING);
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
   * Where a visit goes: to the place's own index, or past the end, or else over the quietest place
   * of its spelling. "Admin" may be another user than "admin", and must neither push the other's
   * places out nor leave it none. So a spelling with no place takes one from that which has the
   * most, if that has several. Negative if there is no room for it.
   */
  static int indexFor(long[] places, long place) {
    int own = indexOf(places, place);
    if (own >= 0 || places.length < LENGTH * MOST) {
      return own >= 0 ? own : places.length;
    }
    long giver = place;
    boolean hasNone = countOfSpelling(places, place) == 0;
    for (int i = 0; hasNone && i < places.length; i += LENGTH) {
      if (countOfSpelling(places, places[i]) > Math.max(1, countOfSpelling(places, giver))) {
        giver = places[i];
      }
    }
    int quietest = -1;
    for (int i = 0; i < places.length; i += LENGTH) {
      if (((places[i] ^ giver) & SPELLING) == 0
          && (quietest < 0 || places[i + TIME] - places[quietest + TIME] < 0)) {
        quietest = i;
      }
    }
    return quietest;
  }

  private static int countOfSpelling(long[] places, long place) {
    int count = 0;
    for (int i = 0; i < places.length; i += LENGTH) {
      count += ((places[i] ^ place) & SPELLING) == 0 ? 1 : 0;
    }
    return count;
  }

  /** Whether any spelling has signed in from the network of this address since then. */
  static boolean hasVisitSince(long[] places, long address, long since) {
    for (int i = 0; i < places.length; i += LENGTH) {
      // The last byte is what tells an address from its /24, and a /64 from its /56.
      if ((places[i + ADDRESS] ^ address) >>> Byte.SIZE == 0 && places[i + TIME] - since >= 0) {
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

  /** It may reuse the array. */
  static long[] visitedAfter(long[] places, long time) {
    int kept = 0;
    for (int i = 0; i < places.length; i += LENGTH) {
      if (places[i + TIME] - time > 0) {
        System.arraycopy(places, i, places, kept, LENGTH);
        kept += LENGTH;
      }
    }
    return kept == places.length ? places : Arrays.copyOf(places, kept);
  }
}
