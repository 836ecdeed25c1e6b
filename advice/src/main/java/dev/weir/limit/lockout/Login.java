package dev.weir.limit.lockout;

import dev.weir.caller.Caller;
import dev.weir.caller.Group;
import dev.weir.limit.Counter;
import dev.weir.limit.Digest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is trying which credential at which account. It is mutable, so that a thread can reuse one
 * and allocate nothing.
 */
public final class Login {
  /** The hash of a login that names no account. */
  public static final long NO_ACCOUNT = 0;

  /** The hash of an account that could not be read. No success clears its failures. */
  public static final long UNREADABLE_ACCOUNT = 1;

  /**
   * In place of a name, for a request that Weir and its host might read differently. All such
   * logins count for one account, where they are strangers' and never repeats. It is told by its
   * identity.
   */
  public static final String UNREADABLE = new String("(unreadable)");

  /** In place of a fingerprint, where the host never sees the credential. */
  public static final long NO_FINGERPRINT = 0;

  /** Bounds a row's size and a log line's width. */
  private static final int MAX_SHOWN_NAME = 100;

  private static final long[] NO_HASHES = {};

  final Caller caller = new Caller();
  final Whereabouts whereabouts = new Whereabouts();
  final Check check = new Check();
  private final Fingerprints fingerprints;

  boolean guarded;
  boolean guessable;

  /** Whether it tries a one-time code, and not a password. */
  boolean code;

  /** Whether the burst rule is lifted. */
  boolean exempt;

  /** Whether its verdict comes before its method returns. */
  boolean endsSoon;

  /**
   * The hash of the exact name. A code has another, so that no right password clears its failures.
   */
  long account;

  /** The hash that all spellings of the name have in common. */
  long foldedAccount;

  /** Those hashes as earlier releases made them, where they were others. */
  long[] formerAccounts = NO_HASHES;

  /** The hash of its browser's id, or zero. */
  long browser;

  boolean browserSentBack;

  /** Whether its host may be checking another account or credential than these. */
  boolean ambiguous;

  /** Whether its failure is a strike against its account alone. */
  boolean sparesCaller;

  private @Nullable String name;

  /** Text whose fingerprint nothing has needed yet. A lone right login never does. */
  private @Nullable String credential;

  private long fingerprint;

  public Login(Fingerprints fingerprints) {
    this.fingerprints = fingerprints;
  }

  public Caller caller() {
    return caller;
  }

  /** Starts afresh, with no account and no credential. It must hold no permit. */
  public void reset(boolean guarded, boolean guessable, boolean code, boolean exempt) {
    this.code = code;
    formerAccounts = NO_HASHES;
    browser = 0;
    ambiguous = false;
    sparesCaller = false;
    this.guarded = guarded;
    this.guessable = guessable;
    this.exempt = exempt;
    account = NO_ACCOUNT;
    foldedAccount = NO_ACCOUNT;
    whereabouts.clear();
    check.ownPermit.clear();
    endsSoon = false;
    forgetSecrets();
  }

  /** The same caller, account and credential, holding nothing. */
  public Login copy(boolean guard, Digest hashes) {
    Login copy = new Login(fingerprints);
    copy.caller.copyFrom(caller);
    copy.reset(guarded || guard, guessable, code, exempt);
    copy.takeAccountOf(this, hashes);
    copy.takeBrowserOf(this);
    copy.ambiguous = ambiguous;
    copy.fingerprint = fingerprint();
    return copy;
  }

  /** An account is a string, null for none, or else an unreadable one. */
  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // See UNREADABLE.
  public long hashOf(@Nullable Object named, Digest hashes) {
    if (named instanceof String text && text != UNREADABLE) {
      return code ? ~hashes.of(0, text) : hashes.of(0, text);
    }
    return named == null ? NO_ACCOUNT : UNREADABLE_ACCOUNT;
  }

  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // This spares a second digest.
  public void setAccount(@Nullable Object named, Digest hashes) {
    account = hashOf(named, hashes);
    foldedAccount = guarded && named == UNREADABLE ? account : NO_ACCOUNT;
    name = hasAccount() ? (String) named : null;
    if (guarded && name != null) {
      String folded = Names.fold(name);
      String common = Names.asNumber(folded);
      foldedAccount = common == name && !code ? account : hashes.of(0, common);
      String caseless = folded == name ? name : Names.foldCase(name);
      formerAccounts =
          caseless.equals(common)
              ? NO_HASHES
              : Stream.of(caseless, folded)
                  .filter(former -> !former.equals(common))
                  .mapToLong(former -> hashes.of(0, former))
                  .toArray();
    }
  }

  /** Whether the guard refuses it for that, since padding a name must buy no guesses. */
  public boolean hasTooLongName() {
    return guarded && name != null && Names.isTooLong(name);
  }

  /** An id that is empty, or longer than a name may be, is none. */
  public void setBrowser(Browser from, Digest hashes) {
    browser = from.id().isEmpty() || Names.isTooLong(from.id()) ? 0 : hashes.of(1, from.id());
    browserSentBack = from.sentBack();
  }

  private void takeBrowserOf(Login other) {
    browser = other.browser;
    browserSentBack = other.browserSentBack;
  }

  public void spareCaller() {
    sparesCaller = true;
  }

  public void markAmbiguous() {
    ambiguous = true;
  }

  /** A name is hashed again, since the other login may be unguarded, or no code. */
  private void takeAccountOf(Login other, Digest hashes) {
    account = other.account;
    foldedAccount = other.foldedAccount;
    if (other.name != null) {
      setAccount(other.name, hashes);
    }
  }

  /** Only text, {@code char[]} and {@code byte[]} have a fingerprint. */
  public void setCredential(@Nullable Object sent, boolean endsSoon) {
    this.endsSoon = endsSoon;
    // Valid codes come and go, so the same one sent again is a new guess.
    if (code) {
      return;
    }
    // The host may wipe an array before the verdict.
    if (endsSoon && sent instanceof String text) {
      credential = text;
    } else {
      fingerprint = fingerprints.of(sent);
    }
  }

  /** One password that is tried at many unreadable accounts is no repeat, so it has none. */
  public long fingerprint() {
    if (credential != null) {
      fingerprint = fingerprints.of(credential);
      credential = null;
    }
    return account == UNREADABLE_ACCOUNT ? NO_FINGERPRINT : fingerprint;
  }

  /** Equal for logins with the same account and credential, from one caller or familiar place. */
  long guess(Digest digest) {
    if (ambiguous || fingerprint() == NO_FINGERPRINT) {
      return NO_FINGERPRINT;
    }
    return digest.of(
        fingerprint ^ account,
        isFamiliar() ? whereabouts.place : digest.of(caller.high(), caller.low()));
  }

  public boolean hasCredential() {
    return credential != null || fingerprint != NO_FINGERPRINT;
  }

  public void forgetSecrets() {
    name = null;
    credential = null;
    fingerprint = NO_FINGERPRINT;
    check.outer = null;
  }

  /** Whether the guard must see this login apart from one that it is checked inside of. */
  public boolean differsFrom(Login around) {
    if (!guessable || !around.guessable) {
      // A token holds no permit that a password could share, and needs none of its own.
      return guessable;
    }
    boolean otherAccount = account != NO_ACCOUNT && account != around.account;
    return guarded
        ? otherAccount || code != around.code || !around.guarded || !hasCredentialOf(around)
        : otherAccount && around.guarded && around.hasAccount();
  }

  public boolean hasCredentialOf(Login other) {
    return (credential != null && other.credential != null)
        ? credential.equals(other.credential)
        : fingerprint() == other.fingerprint();
  }

  /**
   * Notes that it is checked inside another login, whose account and browser are its own by
   * default.
   */
  public void runInside(@Nullable Login around, Digest hashes) {
    check.outer = around == null ? null : around.check;
    if (around != null && account == NO_ACCOUNT) {
      takeAccountOf(around, hashes);
      ambiguous |= around.ambiguous;
    }
    if (around != null && browser == 0) {
      takeBrowserOf(around);
    }
  }

  /** A token that only an inner gate sees can still show that this login is a repeat. */
  public void learnTokenFrom(Login inner) {
    if (!guessable && !hasCredential()) {
      fingerprint = inner.fingerprint();
    }
  }

  /** Whether {@link Lockout#loneChecks} has counted it. */
  public boolean isLoneCheck() {
    return check.loneKey != 0;
  }

  /** For callers who cannot be told apart, so that a burst from one would lock them all out. */
  public void answerToAccountAlone() {
    exempt |= guarded && guessable && hasAccount();
  }

  public boolean isExempt() {
    return exempt;
  }

  public long account() {
    return account;
  }

  public long foldedAccount() {
    return foldedAccount;
  }

  public boolean isFamiliar() {
    return whereabouts.familiar;
  }

  /** The counter that refused it; null if it found no permit free. */
  public @Nullable Counter refusedBy() {
    return check.ownPermit.waitNanos > 0 ? check.ownPermit.stoppedBy : null;
  }

  boolean hasAccount() {
    return account != NO_ACCOUNT && account != UNREADABLE_ACCOUNT;
  }

  /** Whether that is the burst rule of an address which is in no larger group. */
  boolean answersToOneRow() {
    return !guarded
        && guessable
        && !exempt
        && !caller.isIn(Group.FAMILY)
        && !caller.isIn(Group.PROXY);
  }

  /** Whether its success makes its places familiar. */
  boolean mayHavePlace() {
    return guarded && guessable && !ambiguous && hasAccount() && caller.isIn(Group.NETWORK);
  }

  /** The hash of the exact name as a password's login has it, since both kinds share places. */
  long exactName() {
    return code ? ~account : account;
  }

  public @Nullable String shownName(boolean folded) {
    if (name == null) {
      return null;
    }
    String shown = folded ? Names.asNumber(Names.fold(name)) : name;
    return shown.substring(0, Math.min(shown.length(), MAX_SHOWN_NAME));
  }
}
