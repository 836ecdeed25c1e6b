package dev.weir.bench.guessing;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.harness.Scratch;
import dev.weir.limit.Change;
import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import dev.weir.policy.GateOptions;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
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
  private static final int SWEEP_SECONDS = Login.HOUR;

  private final WeirConfig config;
  private final double lifetime;

  /** Those that have been given their cookie. */
  private final Set<String> browsers = new HashSet<>();

  private Limits limits;
  private LockoutLimit auth;
  private double now;
  private double nextSweep;
  private double nextRestart;

  WeirLimits(boolean guard) {
    this(guard, Double.POSITIVE_INFINITY);
  }

  /** It restarts after every {@code lifetime} seconds. */
  WeirLimits(boolean guard, double lifetime) {
    config = ConfigReader.read(Scratch.file("weir.json", CONFIG.formatted(guard)));
    this.lifetime = lifetime;
    nextRestart = lifetime;
    limits = newLimits();
    auth = authOf(limits);
  }

  /** The secret is the same each time, as the state file would make it. */
  private Limits newLimits() {
    Limits fresh =
        new Limits(() -> (long) (now * 1e9), new Random(1)::nextLong, NOPLogger.NOP_LOGGER);
    fresh.configure(config);
    return fresh;
  }

  private LockoutLimit authOf(Limits all) {
    return (LockoutLimit) all.of(config.bindings().get(0));
  }

  /** The new limits get what the state file would hold, and nothing else. */
  private void restart() {
    LockoutLimit old = auth;
    limits = newLimits();
    auth = authOf(limits);
    List<Change> part;
    for (int i = 0; (part = old.stateAsChanges(i)) != null; i++) {
      part.stream().filter(Change::outlivesRestart).forEach(auth::apply);
    }
    nextRestart += lifetime;
  }

  @Override
  public long suspectLogins() {
    return auth.figures().suspectLogins();
  }

  @Override
  public boolean admits(Login login) {
    now = login.time();
    if (now >= nextRestart) {
      restart();
    }
    if (now >= nextSweep) {
      limits.sweep();
      nextSweep = now + SWEEP_SECONDS;
    }
    Attempt attempt = auth.newAttempt();
    auth.identify(attempt, TERMS, login.address(), HeaderReader.NONE, null);
    auth.describe(attempt, login.account(), login.password());
    if (login.browser() != null) {
      attempt.comesFrom(new Browser(login.browser(), !browsers.add(login.browser())));
    }
    if (auth.begin(attempt, true) != 0) {
      return false;
    }
    attempt.end(attempt.claimed(), login.right() ? Verdict.RIGHT : Verdict.WRONG);
    return true;
  }
}
