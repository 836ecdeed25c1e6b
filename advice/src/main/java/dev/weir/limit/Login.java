package dev.weir.limit;

import dev.weir.caller.Caller;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Who is trying which credential at which account, and the keys that this consults in a {@link
 * Lockout}. Mutable, so that a thread can reuse one and allocate nothing.
 */
public final class Login {
  /** The label of an attempt that names no account. */
  public static final long NO_ACCOUNT = 0;

  /** The label of an account that could not be read. No success clears its failures. */
  public static final long UNREADABLE = 1;

  /** In place of a fingerprint, where the host never sees the credential. */
  public static final long NO_FINGERPRINT = Permits.UNSHARED;

  /** Bounds an entry's size and a log line's width. */
  private static final int MAX_SHOWN_NAME = 100;

  final Caller caller = new Caller();
  boolean guarded;
  boolean guessable;

  /** Whether the burst rule is lifted. */
  boolean exempt;

  long account;

  /** The label that all spellings of the account's name have in common. */
  long foldedAccount;

  private @Nullable String name;
  long fingerprint;

  /** The fingerprint that the outermost gate gave, if an inner one has added to it since. */
  private long outerFingerprint;

  /** A bit for each counter in which the attempt around this one holds the same key. */
  private int heldAround;

  /** The guard's reading of the clock, which serves the verdict too. */
  long plannedAt;

  /** How long before that its account last signed in from its place. */
  long sinceVisit;

  boolean familiar;
  private final @Nullable Key[] keys = new Key[Counter.ALL.length];

  /** A bit for each counter whose key can refuse the attempt. */
  private int consulted;

  /** The index of the counter that refused it, or that had no permit free. */
  private int stoppedBy;

  private boolean foundNoPermit;

  public Caller caller() {
    return caller;
  }

  /** Starts afresh, with no account and no credential. It must hold no permit. */
  public void reset(boolean guarded, boolean guessable, boolean exempt) {
    this.guarded = guarded;
    this.guessable = guessable;
    this.exempt = exempt;
    account = NO_ACCOUNT;
    foldedAccount = NO_ACCOUNT;
    consulted = 0;
    heldAround = 0;
    forgetSecrets();
  }

  /** The same caller, account and credential, holding nothing. */
  public Login copy() {
    Login copy = new Login();
    copy.caller.copyFrom(caller);
    copy.reset(guarded, guessable, exempt);
    copy.account = account;
    copy.foldedAccount = foldedAccount;
    copy.name = name;
    copy.setFingerprint(fingerprint);
    return copy;
  }

  public void guard() {
    guarded = true;
  }

  /**
   * The label under which an account is counted.
   *
   * @param account a string, null for none, or else an unreadable one
   */
  public static long labelOf(@Nullable Object account, Digest labels) {
    if (account instanceof String text) {
      return labels.of(0, text);
    }
    return account == null ? NO_ACCOUNT : UNREADABLE;
  }

  /** Follows {@link #reset} and {@link #guard}. */
  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // Spares a second digest.
  public void setAccount(@Nullable Object named, Digest labels) {
    account = labelOf(named, labels);
    foldedAccount = account;
    if (guarded && named instanceof String text) {
      name = text;
      String folded = fold(text);
      foldedAccount = folded == text ? account : labels.of(0, folded);
    }
  }

  public void setFingerprint(long fingerprint) {
    this.fingerprint = fingerprint;
    outerFingerprint = fingerprint;
  }

  /** Identical guarded logins share a permit. */
  long permitFingerprint() {
    return guarded ? fingerprint : Permits.UNSHARED;
  }

  /** It must hold no permit. */
  public void forgetSecrets() {
    name = null;
    setFingerprint(NO_FINGERPRINT);
    Key repeat = keys[Counter.REPEAT.index()];
    if (repeat != null) {
      repeat.hash = 0;
    }
  }

  /** Whether an inner gate's login is at another account than this guarded one. */
  public boolean isGuardedApartFrom(Login inner) {
    return guarded && hasAccount() && inner.account != NO_ACCOUNT && inner.account != account;
  }

  /** Whether an inner gate's login names an account or a credential that the guard has not seen. */
  public boolean lacks(Login inner) {
    if (!inner.guarded || inner.account == UNREADABLE) {
      return false;
    } else if (!inner.guessable) {
      // A token must not loosen the rules of a password around it, but it can show a repeat.
      return guarded
          && !guessable
          && fingerprint == NO_FINGERPRINT
          && inner.fingerprint != NO_FINGERPRINT;
    }
    return !guarded
        || !guessable
        || (inner.account != NO_ACCOUNT && inner.account != account)
        || withInner(inner.fingerprint) != fingerprint;
  }

  /** Makes an inner gate's login stand for all that this one and it are trying. */
  public void mergeInto(Login inner) {
    if (inner.account == NO_ACCOUNT) {
      inner.account = account;
      inner.foldedAccount = foldedAccount;
      inner.name = name;
    }
    if (guarded && guessable) {
      inner.fingerprint = withInner(inner.fingerprint);
      inner.outerFingerprint = outerFingerprint;
    }
  }

  /** A repeat is one in which both credentials are known to be the same again. */
  private long withInner(long inner) {
    if (inner == NO_FINGERPRINT || fingerprint == NO_FINGERPRINT) {
      return NO_FINGERPRINT;
    }
    return inner == outerFingerprint
        ? fingerprint
        : (Long.rotateLeft(outerFingerprint, 31) + inner) | 1;
  }

  /**
   * An attempt that waited for a permit of the one around it would wait in vain. Null ends that.
   */
  public void runInside(@Nullable Login outer) {
    heldAround = 0;
    if (outer == null) {
      return;
    }
    for (Key key = outer.firstKey(); key != null; key = outer.keyAfter(key)) {
      if (sharesKey(key.counter, outer)) {
        heldAround |= 1 << key.counter.index();
      }
    }
  }

  /** Both have the same caller. */
  private boolean sharesKey(Counter counter, Login other) {
    if (counter.isAccount() || counter == Counter.FIRST_TRY) {
      return foldedAccount == other.foldedAccount;
    }
    return counter != Counter.PLACE || account == other.account;
  }

  /** How many permits the key may have out once this login has taken one. */
  int permitsOf(Key key) {
    return key.left + (heldAround >> key.counter.index() & 1);
  }

  public boolean isGuarded() {
    return guarded;
  }

  public boolean isExempt() {
    return exempt;
  }

  public long account() {
    return account;
  }

  public long fingerprint() {
    return fingerprint;
  }

  public Counter stoppedBy() {
    return Counter.ALL[stoppedBy];
  }

  public boolean foundNoPermit() {
    return foundNoPermit;
  }

  boolean hasAccount() {
    return account != NO_ACCOUNT && account != UNREADABLE;
  }

  @Nullable String shownName(boolean folded) {
    if (name == null) {
      return null;
    }
    String shown = folded ? fold(name) : name;
    return shown.substring(0, Math.min(shown.length(), MAX_SHOWN_NAME));
  }

  /** Without outer spaces and letter case; the same object if it has neither. */
  static String fold(String name) {
    boolean plain = true;
    for (int i = 0; plain && i < name.length(); i++) {
      char c = name.charAt(i);
      plain = c > ' ' && c < 0x80 && (c < 'A' || c > 'Z');
    }
    if (plain) {
      return name;
    }
    // As equalsIgnoreCase compares each letter, and then as a whole, where "ß" is "ss".
    int[] letters =
        name.trim()
            .strip()
            .codePoints()
            .map(c -> Character.toLowerCase(Character.toUpperCase(c)))
            .toArray();
    return new String(letters, 0, letters.length).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  Key key(Counter counter) {
    Key key = keys[counter.index()];
    if (key == null) {
      key = new Key(counter, this);
      keys[counter.index()] = key;
    }
    return key;
  }

  /** For a login that is let in without a look at any counter. */
  public void consultNone() {
    consulted = 0;
    familiar = false;
  }

  void consult(Key key) {
    consulted |= 1 << key.counter.index();
  }

  boolean consults(Counter counter) {
    return (consulted & 1 << counter.index()) != 0;
  }

  /** The consulted keys come widest first: an account before a caller, a family before a member. */
  @Nullable Key firstKey() {
    return highestOf(consulted);
  }

  @Nullable Key keyAfter(Key key) {
    return highestOf(consulted & ((1 << key.counter.index()) - 1));
  }

  private @Nullable Key highestOf(int counters) {
    return counters == 0 ? null : keys[31 - Integer.numberOfLeadingZeros(counters)];
  }

  void stopAt(Key key, boolean forPermit) {
    foundNoPermit = forPermit;
    stoppedBy = key.counter.index();
  }
}
