package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;

import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.HashChecks.Check;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Short ways to check passwords at stored hashes, as a hand-written login does. */
abstract class CheckedPasswords extends GuardedLogins {
  static final String HOME = "192.0.2.1";

  /** The request under way. It has no entry in {@code logins}. */
  final HashChecks request = new HashChecks(null);

  Check begin(HashChecks checks, String peer, String hash, String password) {
    return begin(checks, peer, hash, password, () -> false);
  }

  Check begin(
      HashChecks checks, String peer, String hash, String password, BooleanSupplier mayBlock) {
    Attempt attempt = auth.newAttempt();
    auth.identify(attempt, HashChecks.OPTIONS, peer, HeaderReader.NONE, null);
    return checks.begin(attempt, hash, password, host.limits, mayBlock);
  }

  /** Tells whether the hash was run. */
  boolean check(HashChecks checks, String peer, String hash, String password, Verdict verdict) {
    Check check = begin(checks, peer, hash, password);
    if (check.refusal() == null) {
      check.end().accept(verdict);
    }
    return check.refusal() == null;
  }

  /** A request with one check. */
  boolean loginAtHash(String peer, String hash, String password, Verdict verdict) {
    HashChecks checks = new HashChecks(null);
    check(checks, peer, hash, password, verdict);
    return checks.settle(false) == null;
  }

  void signInAtHash(String hash) {
    loginAtHash(HOME, hash, "right", RIGHT);
  }

  /** Makes all strangers wait at a hash that has signed in. */
  void closeHash(String hash) {
    count(40, i -> loginAtHash(bot(i % 20), hash, "guess" + i, WRONG));
  }

  /** The failures that have cost an address strikes. */
  int failuresOf(String address) {
    Map<CallerId, Integer> failures = new HashMap<>();
    auth.admin().forEachFailing(3600 * SECOND, failures::put);
    return failures.getOrDefault(CallerId.parse(address), 0);
  }

  /** How many of the strangers' logins have had this verdict. */
  long judged(Verdict verdict) {
    return auth.figures().strangersVerdicts().get(verdict.word());
  }
}
