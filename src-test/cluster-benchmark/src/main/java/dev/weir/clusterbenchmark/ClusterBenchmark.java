package dev.weir.clusterbenchmark;

import dev.weir.harness.RedisServer;
import dev.weir.harness.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Starts a Redis server and several JVMs on this machine, and prints the figures of the manual.
 * Rates that are compared are taken in alternating rounds, so that a busy moment harms both alike.
 */
public final class ClusterBenchmark {
  static final Duration ROUND = Duration.ofMillis(150);

  private static final int WARM_UP_ROUNDS = 8;
  private static final int ROUNDS = 7;
  private static final int WARM_UP_LOCKOUTS = 20;
  private static final int LOCKOUTS = 500;
  private static final int ACCOUNTS = 200_000;

  /** As many as Jedis' pool has connections, which lets Bucket4j overlap its round trips. */
  private static final int MANY_THREADS = 8;

  private ClusterBenchmark() {}

  public static void main(String[] args) {
    List<String> parts = List.of(args.length == 0 ? new String[] {"calls", "starts"} : args);
    print("JDK %s, %d cores", Runtime.version(), Runtime.getRuntime().availableProcessors());
    if (parts.contains("calls")) {
      calls();
    }
    if (parts.contains("starts")) {
      for (int accounts : new int[] {ACCOUNTS, 10 * ACCOUNTS}) {
        catchUp(accounts);
        restart(accounts);
      }
    }
  }

  private static void calls() {
    try (RedisServer redis = RedisServer.start();
        Fork first = Fork.replica(redis.url());
        Fork second = Fork.replica(redis.url());
        Fork third = Fork.replica(redis.url());
        Fork bucket4j = Fork.plain()) {
      logins(first, second, third);
      propagation(first, second, third);
      bucket4j.ask("connect", redis.port());
      for (int threads : new int[] {1, MANY_THREADS}) {
        long[] rates = compare(first, "call", bucket4j, "bucket4j", threads);
        print(
            "shared budget, %d threads: Weir %,d calls/s, Bucket4j %,d calls/s (%.0f times)",
            threads, rates[0], rates[1], (double) rates[0] / rates[1]);
        rates = compare(first, "call", bucket4j, "delaying", threads);
        print("  in its delaying mode: Weir %,d, Bucket4j %,d", rates[0], rates[1]);
      }
    }
  }

  private static void catchUp(int accounts) {
    try (RedisServer redis = RedisServer.start()) {
      timeStarts("a replica has caught up", accounts, () -> Fork.replica(redis.url()));
      String memory =
          redis.cli("INFO", "memory").replaceAll("(?s).*used_memory_human:(\\S+).*", "$1");
      print("  Redis holds %s", memory);
    }
  }

  private static void restart(int accounts) {
    Path config = Scratch.file("weir.json", Service.config(""));
    Path state = Scratch.directory();
    timeStarts("a server has read its state file", accounts, () -> Fork.restarting(config, state));
  }

  /** Each start is a whole JVM's, so that of one with nothing to learn stands beside it. */
  private static void timeStarts(String what, int accounts, Supplier<Fork> start) {
    long began = System.nanoTime();
    long empty;
    try (Fork old = start.get()) {
      old.ask("visit", 0);
      empty = System.nanoTime() - began;
      old.ask("visit", accounts);
    }
    began = System.nanoTime();
    try (Fork fresh = start.get()) {
      fresh.ask("visit", 0);
      long full = System.nanoTime() - began;
      print(
          "%s %.1f s after its start (%.1f s with nothing stored), and knows %,d of %,d accounts",
          what, full / 1e9, empty / 1e9, fresh.ask("familiar", accounts), accounts);
    }
  }

  /** One JVM's compiled code can be a tenth slower than the next one's, so several are timed. */
  private static void logins(Fork... replicas) {
    for (Fork replica : replicas) {
      try (Fork alone = Fork.alone()) {
        long[] rates = compare(replica, "login", alone, "login", 1);
        print(
            "admitted login: %.1f ns with cluster, %.1f ns without (ratio %.2f)",
            1e9 / rates[0], 1e9 / rates[1], (double) rates[1] / rates[0]);
      }
    }
  }

  /** All processes of one machine read the same monotonic clock. */
  private static void propagation(Fork origin, Fork second, Fork third) {
    long[] nanos = new long[LOCKOUTS];
    for (int i = -WARM_UP_LOCKOUTS; i < LOCKOUTS; i++) {
      int caller = i + WARM_UP_LOCKOUTS;
      second.tell("watch", caller);
      third.tell("watch", caller);
      long start = origin.ask("lock", caller);
      nanos[Math.max(0, i)] = Math.max(second.answer(), third.answer()) - start;
    }
    print(
        "lockout on both other replicas, %d lockouts: p50 %.1f ms, p99 %.1f ms, max %.1f ms",
        LOCKOUTS,
        percentile(nanos, 50) / 1e6,
        percentile(nanos, 99) / 1e6,
        percentile(nanos, 100) / 1e6);
  }

  /** The median calls per second of each of the two. */
  private static long[] compare(
      Fork left, String leftCommand, Fork right, String rightCommand, int threads) {
    long[] lefts = new long[ROUNDS];
    long[] rights = new long[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      lefts[Math.max(0, round)] = left.ask(leftCommand, threads);
      rights[Math.max(0, round)] = right.ask(rightCommand, threads);
    }
    return new long[] {percentile(lefts, 50), percentile(rights, 50)};
  }

  private static long percentile(long[] values, int percent) {
    long[] sorted = values.clone();
    Arrays.sort(sorted);
    return sorted[(sorted.length * percent + 99) / 100 - 1];
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
