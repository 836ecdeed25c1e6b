package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.RedisServer;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@NeedsRedis
class LifecycleIT {
  @Test
  void reloadsJoinAndLeaveWithoutCountingTwiceAndADetachHangsUp() throws IOException {
    Path file = Scratch.file("weir.json", Replica.config(""));
    try (RedisServer redis = RedisServer.start();
        Replica steady = Replica.of(redis.url());
        Replica changing = new Replica(Replica.jvm().agentConfig(file))) {
      String joined = Replica.config("url: '" + redis.url() + "'");
      changing.lock("203.0.113.1");
      Files.writeString(file, joined);
      steady.awaitRefusal("203.0.113.1");
      steady.ask("wrong", "203.0.113.2", 3);
      changing.ask("wrong", "203.0.113.2", 3);
      changing.awaitEventsFrom(steady);

      Files.writeString(file, Replica.config(""));
      awaitReplicas(redis, 1);
      redis.cli("XDEL", Replica.AUTH_STREAM, lastEntry(redis));
      Files.writeString(file, joined);
      changing.awaitEventsFrom(steady);
      assertThat(changing.ask("wrong", "203.0.113.2", 20)).isEqualTo(4);

      new Operator(changing.process).run("detach");
      awaitReplicas(redis, 1);
      assertThat(steady.refuses("203.0.113.1")).isTrue();
    }
  }

  @Test
  void aReplicaStartsWithoutRedisAndSharesOnceItIsThere() {
    try (RedisServer redis = RedisServer.start()) {
      redis.kill();
      try (Replica early = Replica.of(redis.url())) {
        assertThat(early.ask("wrong", "203.0.113.1", 20)).isEqualTo(10);
        early.ask("spray", "198.18", 20_000);
        early.process.awaitOutput("the queue is full");
        Operator operator = new Operator(early.process);
        assertThat(operator.http().get("/started").status()).isEqualTo(503);
        Exit check = WeirCommand.run("status", String.valueOf(early.process.pid()), "--check");
        assertThat(check.code()).isNotZero();
        assertThat(check.out()).contains("The cluster has never connected");
        assertThat(operator.metric("weir_cluster_queued_events")).isEqualTo(16_384);
        early.lock("203.0.113.2");
        assertThat(operator.events("dropped")).isEqualTo(20_020 - 16_384);

        redis.restart();
        awaitRewrite(redis);
        operator.awaitConnected(true);
        assertThat(operator.run("status", "--json"))
            .contains("\"connected\":true", "\"dropped\":3636");
        String secret = redis.cli("GET", "weir:{default}:secret");
        redis.cli("FLUSHALL");
        awaitRewrite(redis);
        assertThat(redis.cli("GET", "weir:{default}:secret")).isEqualTo(secret);
        assertThat(operator.http().get("/started").status()).isEqualTo(200);
      }
      try (Replica next = Replica.of(redis.url()).connected()) {
        assertThat(next.refuses("203.0.113.1")).isTrue();
        assertThat(next.refuses("203.0.113.2")).isTrue();
      }
    }
  }

  @Test
  void anUnlockWhileOffHoldsForReplicasThatStartLater() throws IOException {
    try (RedisServer redis = RedisServer.start()) {
      String joined = Replica.config("url: '" + redis.url() + "'");
      Path file = Scratch.file("weir.json", joined);
      try (Replica replica = new Replica(Replica.jvm().agentConfig(file))) {
        replica.connected().lock("203.0.113.1");
        replica.lock("203.0.113.2");
        Files.writeString(file, joined.replace("limits:", "mode: 'off', limits:"));
        replica.process.awaitOutput("mode off");
        Operator operator = new Operator(replica.process);
        operator.run("unlock", "203.0.113.1");

        Files.writeString(file, joined);
        replica.process.awaitOutput("mode enforce");
        operator.awaitConnected(true);
        awaitRewrite(redis);
        assertThat(replica.refuses("203.0.113.1")).isFalse();
        assertThat(replica.refuses("203.0.113.2")).isTrue();
      }
      try (Replica next = Replica.of(redis.url()).connected()) {
        assertThat(next.refuses("203.0.113.1")).isFalse();
        assertThat(next.refuses("203.0.113.2")).isTrue();
      }
    }
  }

  @Test
  void aSaveRewritesNothingAndALaterOutageIsNoGap() throws IOException {
    try (RedisServer redis = RedisServer.start()) {
      String joined = Replica.config("url: '" + redis.url() + "'");
      Path file = Scratch.file("weir.json", joined);
      try (Replica replica = new Replica(Replica.jvm().agentConfig(file))) {
        Eventually.until(
            "the first rewrites are done",
            () -> redis.cli("KEYS", "*:imported").lines().count() == 2);
        List<String> rewrites = rewrites(redis);
        replica.connected().lock("203.0.113.1");
        replica.ask("call", "the-laptop", 30);
        Files.writeString(file, joined.replace("maxCalls: 30", "maxCalls: 31"));
        Eventually.until("it is in force", () -> replica.ask("call", "the-laptop", 1) == 1);
        try (Replica next = Replica.of(redis.url()).connected()) {
          next.awaitEventsFrom(replica);
        }
        assertThat(rewrites(redis)).hasSize(2).isEqualTo(rewrites);

        redis.kill();
        Operator operator = new Operator(replica.process);
        operator.awaitConnected(false);
        assertThat(operator.http().get("/ready").status()).isEqualTo(200);
      }
    }
  }

  @Test
  @Tag("long")
  void anIdleReplicaSendsAboutOneCommandASecond() throws InterruptedException {
    try (RedisServer redis = RedisServer.start();
        Replica replica = Replica.of(redis.url()).connected()) {
      replica.lock("203.0.113.1");
      replica.ask("call", "the-laptop", 1);
      // Its checks become rarer for this long.
      TimeUnit.SECONDS.sleep(10);
      long before = redis.info("total_commands_processed");
      TimeUnit.SECONDS.sleep(24);
      long commands = redis.info("total_commands_processed") - before;
      assertThat(commands).isBetween(1L, 32L);

      redis.cli("DEL", Replica.AUTH_STREAM);
      awaitRewrite(redis);
    }
  }

  /** The ids of the entries that mark them. */
  private static List<String> rewrites(RedisServer redis) {
    String streams =
        redis.cli("XREAD", "STREAMS", Replica.AUTH_STREAM, Replica.BUDGET_STREAM, "0", "0");
    return Pattern.compile("\\S+\nrewritten")
        .matcher(streams)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  static void awaitRewrite(RedisServer redis) {
    Eventually.until(
        "the stream is rewritten",
        () -> redis.cli("XRANGE", Replica.AUTH_STREAM, "-", "+").contains("rewritten"));
  }

  /** Without the entry that it read last, a replica reads the stream from its start. */
  private static String lastEntry(RedisServer redis) {
    String entry = redis.cli("XREVRANGE", Replica.AUTH_STREAM, "+", "-", "COUNT", "1");
    return entry.lines().findFirst().orElseThrow();
  }

  /** A replica has two connections, and the one that asks is listed too. */
  private static void awaitReplicas(RedisServer redis, int count) {
    Eventually.until(
        count + " replicas are connected",
        () -> redis.cli("CLIENT", "LIST").lines().count() == 2L * count + 1);
  }
}
