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

  /** The fingerprint under which its permits are shared. */
  long permitShare;

  /** The guard's reading of the clock, which serves the verdict too. */
  long plannedAt;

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
    permitShare = guarded ? fingerprint : Permits.UNSHARED;
  }

  /** An attempt that waited for the permits of the one around it would wait in vain. */
  public void sharePermitsOf(Login outer) {
    if (outer.permitShare != NO_FINGERPRINT) {
      permitShare = outer.permitShare;
    }
  }

  /** It must hold no permit. */
  public void forgetSecrets() {
    name = null;
    setFingerprint(NO_FINGERPRINT);
  }

  /** Whether the guard knows something from this login that the other did not tell it. */
  public boolean tellsMoreThan(Login other) {
    if (!guarded || account == UNREADABLE) {
      return false;
    }
    return account == other.account
        ? !other.guarded || (fingerprint != NO_FINGERPRINT && other.fingerprint == NO_FINGERPRINT)
        : account != NO_ACCOUNT;
  }

  public boolean isGuardedAtAnotherAccountThan(Login other) {
    return guarded && hasAccount() && account != other.account;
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
    // Through upper case, as equalsIgnoreCase goes: a dotless i and a long s are letters of "list".
    return plain ? name : name.trim().strip().toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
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
