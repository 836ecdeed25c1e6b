package dev.weir.e2e.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Ports;
import dev.weir.harness.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two replicas spend one quota while Redis' primary crashes, and another server takes over. */
@NeedsRedis
class FailoverIT {
  private static final int QUOTA = 1_000_000;
  private static final String HOME = "203.0.113.7";

  /** The hash tag of the default cluster's keys. */
  private static final String TAG = "{default}";

  private final List<RedisServer> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    servers.forEach(RedisServer::close);
  }

  @Test
  void sentinelsWithAPasswordLeadToThePrimaryThoughOneIsDown() {
    RedisServer primary = server();
    RedisServer sentinel = sentinel(primary, "requirepass for-sentinels");
    String hosts = "127.0.0.1:" + Ports.free() + ",127.0.0.1:" + sentinel.port();
    String cluster = "url: 'redis-sentinel://" + hosts + "/2#Main', sentinelPasswordEnv: 'PASS'";
    try (Replica replica = withPassword(cluster);
        Replica misled =
            withPassword(
                cluster.replace("Main", "main").replace(hosts, "127.0.0.1:" + sentinel.port()))) {
      replica.connected().lock(HOME);
      Eventually.until(
          "it is stored", () -> !primary.cli("-n", "2", "XLEN", Replica.AUTH_STREAM).equals("0"));
      assertThat(replica.process.output()).doesNotContain("disconnected");
      misled.process.awaitOutput("knows no primary of that name");
    }
  }

  @Test
  @Tag("long")
  void throughSentinels() {
    RedisServer primary = server();
    RedisServer standby = server("--replicaof", "127.0.0.1", String.valueOf(primary.port()));
    awaitInSync(standby);
    List<RedisServer> sentinels = List.of(sentinel(primary), sentinel(primary), sentinel(primary));
    for (RedisServer sentinel : sentinels) {
      Eventually.until(
          "they have met", () -> sentinel.cli("INFO", "sentinel").contains("slaves=1,sentinels=3"));
    }
    String hosts = sentinels.stream().map(it -> "127.0.0.1:" + it.port()).collect(joining(","));
    String url = "redis-sentinel://" + hosts + "#Main";
    failOver(url, url, url, primary, standby);
  }

  @Test
  @Tag("long")
  void throughARedisCluster() {
    List<RedisServer> nodes = Stream.generate(this::node).limit(4).toList();
    RedisServer primary = nodes.get(0);
    RedisServer standby = nodes.get(3);
    int slot = Integer.parseInt(primary.cli("CLUSTER", "KEYSLOT", TAG));
    primary.cli("CLUSTER", "ADDSLOTS", String.valueOf(slot));
    nodes.get(1).cli("CLUSTER", "ADDSLOTSRANGE", "0", String.valueOf(slot - 1));
    nodes.get(2).cli("CLUSTER", "ADDSLOTSRANGE", String.valueOf(slot + 1), "16383");
    for (RedisServer node : nodes.subList(1, 4)) {
      String bus = node.cli("CONFIG", "GET", "cluster-port").lines().toList().get(1);
      primary.cli("CLUSTER", "MEET", "127.0.0.1", String.valueOf(node.port()), bus);
    }
    String id = primary.cli("CLUSTER", "MYID");
    Eventually.until("it follows", () -> standby.cli("CLUSTER", "REPLICATE", id).equals("OK"));
    awaitInSync(standby);
    for (RedisServer node : nodes) {
      Eventually.until(
          "they have met",
          () ->
              node.cli("CLUSTER", "INFO").contains("state:ok")
                  && node.cli("CLUSTER", "NODES").contains("slave " + id));
    }
    // The first replica knows only the node that is about to crash.
    failOver(primary.url(), standby.url(), nodes.get(1).url(), primary, standby);
  }

  private static void failOver(
      String firstUrl,
      String secondUrl,
      String laterUrl,
      RedisServer primary,
      RedisServer standby) {
    int spent;
    try (Replica first = replica(firstUrl);
        Replica second = replica(secondUrl).connected()) {
      AtomicBoolean done = new AtomicBoolean();
      List<CompletableFuture<Integer>> loads =
          List.of(load(first.connected(), done), load(second, done));
      awaitMoreEntries(standby);
      // The standby misses the last writes, as one that lags would.
      standby.cli("CONFIG", "SET", "masteruser", "nobody", "masterauth", "wrong");
      primary.cli("CLIENT", "KILL", "TYPE", "replica");
      awaitMoreEntries(primary);
      primary.kill();
      awaitMoreEntries(standby);
      done.set(true);
      spent = loads.stream().mapToInt(CompletableFuture::join).sum();

      first.ask("sign-in", HOME, 1);
      first.lock(HOME);
      second.awaitEventsFrom(first);
      first.awaitEventsFrom(second);
    }
    try (Replica later = replica(laterUrl).connected()) {
      assertThat(later.ask("call", "the-laptop", QUOTA)).isEqualTo(QUOTA - spent);
      assertThat(later.refuses(HOME)).isTrue();
      assertThat(later.ask("sign-in", HOME, 1)).isOne();
    }
  }

  /** Completes with the number of calls, all of which were admitted. */
  private static CompletableFuture<Integer> load(Replica replica, AtomicBoolean done) {
    return CompletableFuture.supplyAsync(
        () -> {
          int calls = 0;
          for (; !done.get(); calls += 20) {
            assertThat(replica.ask("call", "the-laptop", 20)).isEqualTo(20);
          }
          return calls;
        },
        task -> new Thread(task).start());
  }

  private static void awaitMoreEntries(RedisServer server) {
    long before = server.info("cmdstat_xadd:calls");
    Eventually.until("calls are stored", () -> server.info("cmdstat_xadd:calls") > before + 50);
  }

  private static void awaitInSync(RedisServer standby) {
    Eventually.until("it is in sync", () -> standby.cli("INFO").contains("master_link_status:up"));
  }

  private static Replica replica(String url) {
    String config = Replica.config("url: '" + url + "'");
    return new Replica(
        Replica.jvm().agentConfig(config.replace("maxCalls: 30", "maxCalls: " + QUOTA)));
  }

  private static Replica withPassword(String cluster) {
    return new Replica(
        Replica.jvm().agentConfig(Replica.config(cluster)).env("PASS", "for-sentinels"));
  }

  private RedisServer node() {
    return server(
        "--cluster-enabled",
        "yes",
        "--cluster-port",
        String.valueOf(Ports.free()),
        "--cluster-node-timeout",
        "2000",
        "--cluster-replica-validity-factor",
        "0");
  }

  private RedisServer server(String... options) {
    RedisServer server = RedisServer.start(options);
    servers.add(server);
    server.cli("CONFIG", "SET", "repl-diskless-sync-delay", "0");
    return server;
  }

  private RedisServer sentinel(RedisServer primary, String... more) {
    RedisServer sentinel =
        RedisServer.sentinel(
            "sentinel monitor Main 127.0.0.1 " + primary.port() + " 2",
            "sentinel down-after-milliseconds Main 2000",
            "sentinel failover-timeout Main 5000",
            String.join("\n", more));
    servers.add(sentinel);
    return sentinel;
  }
}
