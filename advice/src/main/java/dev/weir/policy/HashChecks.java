package dev.weir.policy;

import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import java.util.HexFormat;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The password checks of one request. Each is an attempt at the account that its stored hash stands
 * for, and those of one password in a row are a {@link Search}.
 */
public final class HashChecks {
  public static final GateOptions OPTIONS =
      new GateOptions(
          /* hasCredential= */ true,
          /* guessable= */ true,
          /* code= */ false,
          /* mayWait= */ true,
          /* judges= */ true,
          /* endsLater= */ true);

  /** A check that must not run if it has a refusal, and must otherwise be given its verdict. */
  public record Check(Attempt attempt, @Nullable Refusal refusal, Consumer<Verdict> end) {}

  /** The attempt of the request's entry in {@code logins}, for which the checks are witnesses. */
  private final @Nullable Attempt entry;

  private @Nullable Search search;
  private int searchedFor;
  private long proved = Login.NO_ACCOUNT;
  private @Nullable Refusal refusal;

  /** Once a check has been refused, a batch of them must not wait for each in turn. */
  private volatile boolean mayWait = true;

  public HashChecks(@Nullable Attempt entry) {
    this.entry = entry;
  }

  /**
   * The lockout that counts a check.
   *
   * @return null if the entry has a rule for it that no hash could better
   */
  public @Nullable LockoutLimit limitFor(LockoutLimit own) {
    if (entry == null) {
      return own;
    }
    return entry.limit.guards() && !entry.options.code() ? entry.limit : null;
  }

  /**
   * Decides on a check.
   *
   * @param attempt knows its caller already
   * @return null if a gate counts it already, or the request has shown that hash's password
   */
  public @Nullable Check begin(
      Attempt attempt, String hash, String password, Limits limits, BooleanSupplier mayBlock) {
    LockoutLimit limit = attempt.limit;
    String id = "hash-" + HexFormat.of().toHexDigits(limit.lockout.hashes().of(0, hash));
    attempt.setOrigin(Attempt.Origin.HASH);
    limit.describe(attempt, id, password);
    if (limits.all(LockoutLimit.class).stream()
        .anyMatch(any -> any.openAttempts().hasGateFor(attempt))) {
      return null;
    }
    if (entry != null && entry.isOpen()) {
      entry.join(attempt);
      limit.hashIds.add(entry.login.foldedAccount(), id);
      if (entry.login.hasCredential() && !entry.login.hasCredentialOf(attempt.login)) {
        entry.doubt();
      }
    }
    Search own = searchFor(attempt, password);
    if (own == null) {
      return null;
    }
    long wait = limit.begin(attempt, mayWait);
    if (wait == Lockout.BUSY) {
      wait = mayBlock.getAsBoolean() ? limit.await(attempt) : limit.refuseBusy(attempt);
    }
    return decided(own, attempt, wait);
  }

  /** Null if the request has shown the hash's password, and so has nothing to guess there. */
  private synchronized @Nullable Search searchFor(Attempt attempt, String text) {
    searchedFor = text.hashCode();
    long password = attempt.login.fingerprint();
    if (search == null || search.password != password || !search.isOpen()) {
      settle(/* isCutShort= */ false);
      search = new Search(password);
    } else if (search.holder != null) {
      attempt.login.runInside(search.holder.login, attempt.limit.lockout.hashes());
    }
    search.isNewPassword |= attempt.login.account() == proved;
    return attempt.login.account() == proved ? null : search;
  }

  private synchronized Check decided(Search own, Attempt attempt, long wait) {
    Refusal refused = wait == 0 ? null : attempt.limit.refusal(wait);
    if (refused == null) {
      own.release();
    } else {
      mayWait = false;
      own.refuse(attempt, refused);
      // Another thread of the request may have moved on to the next password meanwhile.
      refusal = own == search ? refusal : refused;
    }
    return new Check(attempt, refused, verdict -> end(own, attempt, verdict));
  }

  private synchronized void end(Search own, Attempt attempt, Verdict verdict) {
    proved = verdict == Verdict.RIGHT ? attempt.login.account() : proved;
    own.add(attempt, verdict);
  }

  public synchronized void noteNewHashOf(String password) {
    if (search != null && password.hashCode() == searchedFor) {
      search.isNewPassword = true;
    }
  }

  /**
   * Counts the failures so far, and returns the refusal that the response must show.
   *
   * @param isCutShort whether the request has ended before it could answer
   */
  public synchronized @Nullable Refusal settle(boolean isCutShort) {
    if (search != null) {
      if (entry != null && search.hasFailed()) {
        entry.doubt();
      }
      Refusal latest = search.settle(isCutShort);
      refusal = latest != null ? latest : refusal;
      search = null;
    }
    return refusal;
  }
}
