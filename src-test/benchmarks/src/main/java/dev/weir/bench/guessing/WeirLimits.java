package dev.weir.bench.guessing;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.harness.Scratch;
import dev.weir.limit.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.GateOptions;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.Random;
import org.slf4j.helpers.NOPLogger;

/** Weir's own {@code auth} limit with its default numbers, on the simulation's clock. */
final class WeirLimits implements Defence {
  private static final String CONFIG =
      """
      { guard: %s, bindings: [
        { method: "Server#login", limit: "auth", address: "$0", account: "$1", credential: "$2",
          wrong: "!result", right: "result", refuse: "return false" },
      ] }
      """;

  /** Those of that binding. */
  private static final GateOptions TERMS = new GateOptions(true, true, false, true, true, false);

  /** The agent sweeps more often, which frees memory sooner and decides nothing. */
  private static final int SWEEP_SECONDS = Login.MINUTE;

  private final Limits limits;
  private final LockoutLimit auth;
  private double now;
  private double nextSweep;

  WeirLimits(boolean guard) {
    WeirConfig config = ConfigReader.read(Scratch.file("weir.json", CONFIG.formatted(guard)));
    limits = new Limits(() -> (long) (now * 1e9), new Random(1)::nextLong, NOPLogger.NOP_LOGGER);
    limits.configure(config);
    auth = (LockoutLimit) limits.of(config.bindings().get(0));
  }

  @Override
  public boolean admits(Login login) {
    now = login.time();
    if (now >= nextSweep) {
      limits.sweep();
      nextSweep = now + SWEEP_SECONDS;
    }
    Attempt attempt = auth.newAttempt();
    auth.identify(attempt, TERMS, login.address(), HeaderReader.NONE, null);
    auth.describe(attempt, login.account(), login.password());
    if (auth.begin(attempt, true) != 0) {
      return false;
    }
    attempt.end(attempt.claimed(), login.right() ? Verdict.RIGHT : Verdict.WRONG);
    return true;
  }
}
