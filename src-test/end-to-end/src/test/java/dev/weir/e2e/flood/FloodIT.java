package dev.weir.e2e.flood;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.flood.host.CostliestFlood;
import dev.weir.e2e.flood.host.LockingFlood;
import dev.weir.e2e.flood.host.MixedFlood;
import dev.weir.e2e.flood.host.PassingFlood;
import dev.weir.e2e.flood.host.TimedFlood;
import dev.weir.harness.Jvm;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Floods a host with distinct callers, which it makes up in its own process. */
class FloodIT {
  private static final int DEFAULT_CAP = 65_536;
  private static final int SMALL_CAP = 2048;

  /** Large enough that the caps bound the tables, and not their share of the heap. */
  private static final String ORDINARY_HEAP = "-Xmx512m";

  /** Nothing runs out while the test lasts, so only the caps can keep memory flat. */
  private static final Duration NEVER = Duration.ofHours(1);

  /** Postponed calls come and go, and with them a megabyte. */
  private static final long FLAT_KIB = 2048;

  /** Classes, linked handles and emptied hash tables. */
  private static final long MAY_STAY_KIB = 512;

  private static final String CONFIG =
      """
      {
        limits: {
          logins: { kind: "lockout", maxEntries: %1$d, windowMs: %2$d, lockoutMs: %2$d },
          calls: { kind: "budget", maxEntries: %1$d, windowMs: %2$d, maxCalls: 30,
                   per: ["operation", "device", "address"] },
          sessions: { kind: "budget", maxEntries: %1$d, windowMs: %2$d, maxCalls: 120, per: ["instance"] },
        },
        bindings: [
          { method: "dev.weir.e2e.flood.host.Door#login", limit: "logins", address: "$0.peer",
            header: "$0.header(name)", account: "$0.account",
            wrong: "!result", right: "result", refuse: "return null" },
          { method: "dev.weir.e2e.flood.host.Door#loginLater", limit: "logins", address: "$0.peer",
            account: "$0.account", wrong: "!result", right: "result",
            refuse: "return java.util.concurrent.CompletableFuture.completedFuture(null)" },
          { method: "dev.weir.e2e.flood.host.Door#beginLogin", limit: "logins", address: "$0.peer",
            attempt: "$0", refuse: "return null" },
          { method: "dev.weir.e2e.flood.host.Door#loginFailed", limit: "logins", gate: false,
            address: "$0.peer", attempt: "$0", account: "$0.account", wrong: true },
          { method: "dev.weir.e2e.flood.host.Door#call", limit: "calls", address: "$0.peer",
            device: "$0.device", operation: "$0.operation", refuse: "return null" },
          { method: "dev.weir.e2e.flood.host.Door#openSession", limit: "sessions", instance: "$0",
            refuse: "return null" },
        ],
      }
      """;

  @Test
  void callersOfEveryKindLeaveMemoryFlatAndLockoutsInForce() {
    checkMixedFlood(100_000, SMALL_CAP);
  }

  @Test
  @Tag("long")
  void tenMillionCallersOfEveryKindLeaveMemoryFlatAndLockoutsInForce() {
    checkMixedFlood(10_000_000, DEFAULT_CAP);
  }

  private static void checkMixedFlood(int callers, int cap) {
    Figures figures = Figures.of(host(cap, NEVER, MixedFlood.class, callers, cap / 4));

    assertThat(figures.lateGrowthKib()).isLessThan(FLAT_KIB);
    assertThat(figures.get("neverLocked")).isZero();
    assertThat(figures.get("stillLocked")).isEqualTo(figures.get("locked")).isPositive();
    assertThat(figures.get("bystandersRefused")).isZero();
    assertThat(figures.get("peakThreads")).isLessThan(64);
  }

  @Test
  void lockoutsPastTheCapLeaveMemoryFlatThoughNobodyReadsTheLog() throws Exception {
    checkLockingFlood(100_000, SMALL_CAP);
  }

  @Test
  @Tag("long")
  void tenMillionLockoutsLeaveMemoryFlatThoughNobodyReadsTheLog() throws Exception {
    checkLockingFlood(10_000_000, DEFAULT_CAP);
  }

  private static void checkLockingFlood(int callers, int cap) throws Exception {
    // Not through the harness, which would drain the log's pipe.
    Process host =
        new ProcessBuilder(host(cap, NEVER, LockingFlood.class, callers, cap).command()).start();
    try {
      assertThat(host.waitFor(Figures.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
      String output = new String(host.getInputStream().readAllBytes(), UTF_8);
      String log = new String(host.getErrorStream().readAllBytes(), UTF_8);
      assertThat(host.exitValue()).as(output + log).isZero();
      Figures figures = Figures.parse(output);

      assertThat(figures.get("bystandersRefused")).isZero();
      assertThat(figures.lateGrowthKib()).isLessThan(FLAT_KIB);
      assertThat(figures.get("stillLocked")).isEqualTo(cap - 1);
      assertThat(log.lines().filter(line -> line.contains("event=lockout")).count())
          .as("lockouts logged before the pipe was full")
          .isBetween(1L, cap - 1L);
    } finally {
      host.destroyForcibly();
    }
  }

  @Test
  void memoryAndThreadsAreGivenBackWhenTheWindowsHavePassed() {
    checkPassingFlood(20_000, 2 * SMALL_CAP, Duration.ofSeconds(2));
  }

  @Test
  @Tag("long")
  void fullTablesAreGivenBackWhenTheWindowsHavePassed() {
    checkPassingFlood(500_000, DEFAULT_CAP, Duration.ofSeconds(30));
  }

  private static void checkPassingFlood(int callers, int cap, Duration window) {
    Figures figures = Figures.of(host(cap, window, PassingFlood.class, callers, MAY_STAY_KIB));

    long calm = figures.get("beforeKib") + MAY_STAY_KIB;
    assertThat(figures.get("floodedKib")).isGreaterThan(calm);
    assertThat(figures.get("afterKib")).isLessThanOrEqualTo(calm);
    assertThat(figures.get("extraThreads")).isNotPositive();
  }

  /** Beside its tables, a scope holds the attempts and postponed calls that never end. */
  @ParameterizedTest
  @Tag("long")
  @CsvSource({"-Xmx64m, 26", ORDINARY_HEAP + ", 46"})
  void theCostliestFloodOfOneScopeFitsTheHeap(String heap, int mostMib) {
    Figures figures =
        Figures.of(host(DEFAULT_CAP, NEVER, CostliestFlood.class, DEFAULT_CAP).options(heap));

    assertThat(figures.get("budgetKib")).isLessThan(3 * 1024);
    assertThat(figures.get("countsKib")).isLessThan(mostMib * 1024);
    assertThat(figures.get("locksKib")).isLessThan(mostMib * 1024);
  }

  /** The times are figures to read, not to assert: a busy machine would fail any bound. */
  @Test
  @Tag("long")
  void answersStayRightAtTenTimesTheDefaultCap() {
    for (int cap : new int[] {DEFAULT_CAP, 10 * DEFAULT_CAP}) {
      Jvm host = host(cap, NEVER, TimedFlood.class, DEFAULT_CAP, 10);

      Figures figures = Figures.of(host);

      assertThat(figures.get("unexpectedAnswers")).isZero();
    }
  }

  private static Jvm host(int cap, Duration window, Class<?> main, Object... args) {
    Jvm host = Figures.host(main, args).agentConfig(CONFIG.formatted(cap, window.toMillis()));
    // Only tables of the full size take long enough to repay the optimizing compiler.
    return cap < DEFAULT_CAP
        ? host
        : host.withoutQuickStart().options("-XX:+UseSerialGC", ORDINARY_HEAP);
  }
}
