package dev.weir.e2e.cluster;

import static dev.weir.e2e.demo.GatewayClient.LIMITED;
import static dev.weir.e2e.demo.GatewayClient.MISMATCH;
import static dev.weir.e2e.demo.GatewayClient.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.demo.DemoGateway;
import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Three demo gateways and one Redis. Each test has its callers. */
@NeedsRedis
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GatewayFleetIT {
  private final List<DemoGateway> gateways = new CopyOnWriteArrayList<>();
  private RedisServer redis;

  @BeforeAll
  void start() {
    redis = RedisServer.start();
    Stream.of(1, 2, 3).parallel().forEach(each -> gateways.add(startGateway()));
  }

  @AfterAll
  void stop() {
    gateways.forEach(DemoGateway::close);
    redis.close();
  }

  @Test
  void tenAttemptsSpreadOverTheFleetLockEverywhereAndOneUnlockFrees() {
    String caller = "203.0.113.1";
    for (int attempt = 0; attempt < 10; attempt++) {
      DemoGateway next = gateways.get((attempt + 1) % 3);
      long applied = operator(next).events("applied");
      assertThat(gateways.get(attempt % 3).client(caller).tryToken("wrong")).isEqualTo(MISMATCH);
      Eventually.until("it arrives", () -> operator(next).events("applied") > applied);
    }
    awaitEverywhere(caller, LIMITED);
    assertThat(verdicts("198.51.100.9")).containsOnly(OK);

    operator(gateways.get(1)).run("unlock", caller);
    awaitEverywhere(caller, OK);
  }

  @Test
  void aCrashOfRedisFailsNoRequestAndFreesNoOneEvenOnAReplacedReplica() {
    String before = "203.0.113.2";
    String during = "203.0.113.3";
    lock(gateways.get(0), before);
    awaitEverywhere(before, LIMITED);

    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Integer> load = CompletableFuture.supplyAsync(() -> load(before, done));
    redis.kill();
    gateways.forEach(gateway -> operator(gateway).awaitConnected(false));
    lock(gateways.get(1), during);
    assertThat(gateways.get(1).client(during).tryToken(DemoGateway.TOKEN)).isEqualTo(LIMITED);
    assertThat(operator(gateways.get(1)).metric("weir_cluster_queued_events")).isPositive();
    assertThat(operator(gateways.get(1)).run("status"))
        .contains("not connected", "Error: nothing is shared with the cluster: Connection refused");
    assertThat(gateways.get(1).process().stderr()).containsOnlyOnce("disconnected");

    redis.restart();
    gateways.forEach(gateway -> operator(gateway).awaitConnected(true));
    awaitEverywhere(during, LIMITED);
    done.set(true);
    assertThat(load.join()).isPositive();

    gateways.remove(0).close();
    gateways.add(startGateway());
    awaitEverywhere(before, LIMITED);
    assertThat(verdicts(during)).containsOnly(LIMITED);
  }

  /** Keeps events flowing, checks every answer, and returns how many rounds it made. */
  private int load(String locked, AtomicBoolean done) {
    int rounds = 0;
    while (!done.get()) {
      String forgetful = "198.18." + (rounds >> 8) + "." + (rounds & 255);
      assertThat(gateways.get(rounds++ % 3).client(forgetful).tryToken("typo")).isEqualTo(MISMATCH);
      assertThat(verdicts(forgetful)).containsOnly(OK);
      assertThat(verdicts(locked)).containsOnly(LIMITED);
    }
    return rounds;
  }

  private DemoGateway startGateway() {
    DemoGateway gateway =
        DemoGateway.start(
            config -> {
              config.putObject("cluster").put("url", redis.url()).put("name", "prod");
              config.putObject("metrics").put("port", 0);
            });
    gateway.process().awaitOutput(Replica.CONNECTED);
    return gateway;
  }

  private static void lock(DemoGateway gateway, String caller) {
    for (int attempt = 0; attempt < 10; attempt++) {
      assertThat(gateway.client(caller).tryToken("wrong")).isEqualTo(MISMATCH);
    }
  }

  private void awaitEverywhere(String caller, String verdict) {
    Eventually.until(
        caller + " gets " + verdict, () -> verdicts(caller).stream().allMatch(verdict::equals));
  }

  private List<String> verdicts(String caller) {
    return gateways.stream().map(each -> each.client(caller).tryToken(DemoGateway.TOKEN)).toList();
  }

  private static Operator operator(DemoGateway gateway) {
    return new Operator(gateway.process());
  }
}
