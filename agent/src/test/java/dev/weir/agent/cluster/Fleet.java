package dev.weir.agent.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Three enforcing replicas, and the time that they share. */
abstract class Fleet {
  static final String CALLER = "203.0.113.7";

  private final AtomicLong serverNanos = new AtomicLong(Duration.ofDays(20_000).toNanos());

  @TempDir Path directory;
  Replica a;
  Replica b;
  Replica c;

  @BeforeEach
  void start() {
    a = replica("a", "enforce", Replica.BUDGET);
    b = replica("b", "enforce", Replica.BUDGET);
    c = replica("c", "enforce", Replica.BUDGET);
  }

  Replica replica(String id, String mode, String custom) {
    return new Replica(id, serverNanos::get, directory, mode, custom);
  }

  void advance(int seconds) {
    serverNanos.addAndGet(seconds(seconds));
  }

  static long seconds(int seconds) {
    return Duration.ofSeconds(seconds).toNanos();
  }
}
