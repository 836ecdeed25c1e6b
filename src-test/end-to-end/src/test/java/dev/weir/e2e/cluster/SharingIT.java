package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two replicas, one of them behind a network that fails on demand. Each test has its callers. */
@NeedsRedis
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharingIT {
  private static final String STREAM = "weir:{default}:events";
  private static final String LOCKS = "weir:{default}:locks:auth:shared-secret";

  private RedisServer redis;
  private Relay relay;
  private Replica direct;
  private Replica relayed;

  @BeforeAll
  void start() throws IOException {
    redis = RedisServer.start();
    relay = new Relay(redis.port());
    direct = Replica.of(redis.url());
    relayed = Replica.of(relay.url()).connected();
    direct.connected();
  }

  @AfterAll
  void stop() throws IOException {
    direct.close();
    relayed.close();
    relay.close();
    redis.close();
  }

  @Test
  void aBudgetIsSpentTogetherAndItsKeyIsNotStored() {
    assertThat(direct.ask("call", "the-laptop", 20)).isEqualTo(20);
    Eventually.until("the calls are sent", () -> spent() == 20);
    relayed.awaitEventsFrom(direct);
    assertThat(relayed.ask("call", "the-laptop", 20)).isEqualTo(10);
    assertThat(events()).doesNotContain("the-laptop");
  }

  @Test
  void aSuccessClearsFailuresMadeElsewhereAndTheAccountIsNotStored() {
    direct.ask("wrong", "203.0.113.1", 9);
    relayed.awaitEventsFrom(direct);
    relayed.ask("right", "203.0.113.1", 1);
    direct.awaitEventsFrom(relayed);
    assertThat(direct.ask("wrong", "203.0.113.1", 20)).isEqualTo(10);
    assertThat(events()).contains("RESET").doesNotContain(LoginHost.ACCOUNT);
  }

  @Test
  void aBatchWhoseReplyWasLostCountsOnce() {
    AtomicBoolean lost = new AtomicBoolean();
    relay.passes = reply -> !reply.matches("\\$\\d+\r\n\\d+-\\d+\r\n") || lost.getAndSet(true);
    relayed.ask("wrong", "203.0.113.2", 3);
    direct.awaitEventsFrom(relayed);
    assertThat(events().lines().filter(line -> line.contains(" ffffcb007102 ")))
        .hasSizeGreaterThan(3);
    assertThat(direct.ask("wrong", "203.0.113.2", 20)).isEqualTo(7);
  }

  @Test
  void aReplicaBehindTheTrimStillLearnsOfALockout() {
    CountDownLatch trimmed = new CountDownLatch(1);
    relay.passes = reply -> !reply.contains(STREAM) || await(trimmed);
    direct.ask("wrong", "203.0.113.3", 1);
    Eventually.until("the failure is sent", () -> events().contains(" ffffcb007103 "));
    direct.lock("203.0.113.4");
    Eventually.until(
        "the lockout is sent", () -> events().matches("(?s).*LOCK[^\n]* ffffcb007104 .*"));
    // Filler batches that push all else out of the stream.
    redis.cli("-r", "100", "XADD", STREAM, "MAXLEN", "100", "*", "f 1", "");
    assertThat(relayed.refuses("203.0.113.4")).isFalse();
    trimmed.countDown();
    relayed.awaitRefusal("203.0.113.4");
  }

  @Test
  void malformedEntriesAreSkipped() {
    Operator operator = new Operator(direct.process);
    long before = operator.events("malformed");
    redis.cli("XADD", STREAM, "*", "no heading", "at all");
    redis.cli("XADD", STREAM, "*", "e 1", "2 LOCK of a later version");
    direct.awaitEventsFrom(relayed);
    direct.process.awaitOutput("skipped an event that is malformed");
    assertThat(operator.events("malformed")).isEqualTo(before + 2);
  }

  @Test
  void aReplicaThatMissedAnUnlockDoesNotUndoIt() {
    direct.lock("203.0.113.8");
    relayed.awaitRefusal("203.0.113.8");
    relay.passes = reply -> false;
    new Operator(relayed.process).awaitConnected(false);
    new Operator(direct.process).run("unlock", "--all");
    redis.cli("FLUSHALL");
    assertThat(relayed.refuses("203.0.113.8")).isTrue();

    relay.passes = reply -> true;
    Eventually.until("the unlock arrives", () -> !relayed.refuses("203.0.113.8"));
    direct.awaitEventsFrom(relayed);
    assertThat(direct.refuses("203.0.113.8")).isFalse();
  }

  @Test
  void aFloodFillsNoMoreThanTheCapAndDisplacesNoLockout() {
    try (RedisServer own = RedisServer.start();
        Replica first = Replica.of(own.url()).connected()) {
      first.lock("203.0.113.5");
      // Each replica holds 1,000 lockouts, so it takes several to fill the store.
      own.cli(
          "EVAL",
          "for i = 1, 3000 do redis.call('ZADD', KEYS[1], (redis.call('TIME')[1] + 310) * 1e6,"
              + " '1 LOCK auth shared-secret enforce caller 0 '"
              + " .. string.format('ffffc612%04x', i) .. '  0 310000000000 ') end",
          "1",
          LOCKS);
      first.lock("203.0.113.6");
      // One more member shows that the server has not dropped the set.
      Eventually.until("the set is cut", () -> own.cli("ZCARD", LOCKS).equals("2001"));
      assertThat(own.cli("ZRANGE", LOCKS, "0", "0")).contains(" ffffcb007105 ");

      own.cli(
          "EVAL",
          "for i = 1, 5000 do redis.call('XADD', KEYS[1], '*', 'f 1', '') end",
          "1",
          STREAM);
      first.ask("spray", "198.19", 1000);
      Eventually.until("the stream is cut", () -> Integer.parseInt(own.cli("XLEN", STREAM)) < 2200);
      assertThat(own.cli("ZRANGE", LOCKS, "0", "0")).contains(" ffffcb007105 ");
    }
  }

  private String events() {
    return redis.cli("XRANGE", STREAM, "-", "+");
  }

  private int spent() {
    return events()
        .lines()
        .filter(line -> line.startsWith("2 SPEND"))
        .mapToInt(line -> Integer.parseInt(line.split(" ")[10]))
        .sum();
  }

  private static boolean await(CountDownLatch latch) {
    Eventually.until("the relay may go on", () -> latch.getCount() == 0);
    return true;
  }
}
