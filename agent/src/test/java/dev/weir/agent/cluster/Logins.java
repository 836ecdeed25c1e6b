package dev.weir.agent.cluster;

import dev.weir.caller.HeaderReader;
import dev.weir.limit.Change;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.GateOptions;
import dev.weir.policy.Limit;
import dev.weir.policy.LockoutLimit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Takes logins through a lockout as a gate does. One is guarded if it has a password. */
public final class Logins {
  private Logins() {}

  /** Returns zero, or the wait of a refusal. */
  public static long attempt(
      LockoutLimit limit, String address, String account, String password, Verdict verdict) {
    return run(limit, identify(limit, address, account, password, false), verdict);
  }

  public static long wrongCode(LockoutLimit limit, String address, String account) {
    return run(limit, identify(limit, address, account, null, true), Verdict.WRONG);
  }

  private static long run(LockoutLimit limit, Attempt attempt, Verdict verdict) {
    long wait = limit.begin(attempt, true);
    if (wait == 0) {
      attempt.end(attempt.claimed(), verdict);
    }
    return wait;
  }

  static Attempt identify(
      LockoutLimit limit, String address, String account, String password, boolean code) {
    Attempt attempt = limit.newAttempt();
    GateOptions options = new GateOptions(password != null || code, true, code, true, true, false);
    limit.identify(attempt, options, address, HeaderReader.NONE, null);
    limit.describe(attempt, account, password);
    return attempt;
  }

  /** All parts of a limit's state. */
  public static List<Change> stateOf(Limit limit) {
    return Stream.iterate(0, part -> part + 1)
        .map(limit::stateAsChanges)
        .takeWhile(Objects::nonNull)
        .flatMap(List::stream)
        .toList();
  }
}
