package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weir shares a Redis with an application's sessions, and little of its memory is left. */
@NeedsRedis
class FullRedisIT {
  private static final String HOME = "203.0.113.7";
  private static final String NO_ROOM = "Redis has no room";
  private static final long MB = 1 << 20;
  private static final int SESSIONS = 2000;
  private static final int USERS = 40_000;

  private final RedisServer redis = RedisServer.start();

  @AfterEach
  void stop() {
    redis.close();
  }

  @Test
  void aFloodFailsNoWriteOfTheApplication() {
    flood("noeviction");
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"volatile-lru", "allkeys-lru"})
  void aFloodEvictsNoSession(String policy) {
    flood(policy);
  }

  private void flood(String policy) {
    addSessions(SESSIONS);
    leave(6 * MB, policy);
    try (Replica flooded = replica();
        Replica other = replica()) {
      other.connected();
      flooded.connected().ask("sign-in", HOME, 1);
      flooded.lock(HOME);
      flooded.ask("call", "the-laptop", 30);
      CompletableFuture<?> junk =
          CompletableFuture.runAsync(() -> flooded.ask("junk", "2001", 60_000));
      Eventually.until(
          "the flood is over, and has met the bound",
          () -> {
            assertThat(redis.cli("SET", "cart", "full")).isEqualTo("OK");
            return junk.isDone() && flooded.process.output().contains("short of memory");
          });
      flooded.lock("192.0.2.1");
      other.awaitRefusal("192.0.2.1");
    }
    try (Replica next = replica().connected()) {
      assertThat(next.refuses(HOME)).isTrue();
      assertThat(next.ask("sign-in", HOME, 1)).isOne();
      assertThat(next.ask("call", "the-laptop", 1)).isZero();
    }
    assertThat(redis.info("evicted_keys")).isZero();
    assertThat(redis.cli("INFO", "errorstats")).doesNotContain("OOM");
  }

  @Test
  @Tag("long")
  void aServerThatWeirHasFilledIsFreedWithoutASecondCopy() {
    storePlaces();
    // This is what rewrites that failed half way leave behind.
    redis.cli(
        "EVAL",
        "local all = redis.call('XRANGE', KEYS[1], '-', '+') for copy = 1, 2 do"
            + " for _, it in ipairs(all) do if it[2][1] ~= 'rewritten' then"
            + " redis.call('XADD', KEYS[1], '*', 'copier', it[2][2]) end end end",
        "1",
        Replica.AUTH_STREAM);
    leave(-MB / 2, "noeviction");
    assertThat(redis.cli("SET", "cart", "full")).contains("OOM");

    try (Replica first = replica().connected()) {
      Eventually.until("there is room", () -> redis.cli("SET", "cart", "full").equals("OK"));
      first.lock("192.0.2.1");
    }
    try (Replica next = replica().connected()) {
      assertThat(next.refuses("192.0.2.1")).isTrue();
      assertOwnersAreAtHome(next);
    }
  }

  @Test
  @Tag("long")
  void aServerThatOthersHaveFilledIsReadAndKeepsItsPlacesUntilItHasRoomAgain() {
    storePlaces();
    leave(-MB / 2, "noeviction");
    try (Replica first = replica().connected()) {
      first.lock("192.0.2.1");
      first.process.awaitOutput(NO_ROOM);
      Operator operator = new Operator(first.process);
      assertThat(operator.run("status")).contains("not connected", NO_ROOM);
      try (Replica next = replica().connected()) {
        assertThat(new Operator(next.process).http().get("/started").status()).isEqualTo(200);
        assertOwnersAreAtHome(next);

        redis.cli("CONFIG", "SET", "maxmemory", "0");
        next.awaitRefusal("192.0.2.1");
        operator.awaitConnected(true);
      }
    }
  }

  /** Without INFO, Weir learns of the lack of room only by losing its stream. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"+info", "-info"})
  void aStateThatIsEvictedIsNotRewrittenInALoop(String permission) throws InterruptedException {
    long empty = redis.info("used_memory");
    redis.cli("ACL", "SETUSER", "weir", "on", ">secret", "~*", "+@all", permission);
    String config = config(", usernameEnv: 'WEIR_USER', passwordEnv: 'WEIR_PASS'");
    try (Replica replica =
        new Replica(
            Replica.jvm()
                .agentConfig(config)
                .env("WEIR_USER", "weir")
                .env("WEIR_PASS", "secret"))) {
      replica.connected().ask("crowd", "198.18", USERS);
      LifecycleIT.awaitRewrite(redis);
      redis.cli("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "maxmemory", empty + MB + "");
      replica.process.awaitOutput(NO_ROOM);
      assertThat(new Operator(replica.process).metric("weir_cluster_connected")).isZero();

      long before = redis.info("total_net_input_bytes");
      TimeUnit.SECONDS.sleep(16);
      long written = redis.info("total_net_input_bytes") - before;
      assertThat(written).as("the state takes 2.3 MB").isLessThan(12 * MB);
    }
  }

  @Test
  @Tag("long")
  void aCacheThatIsAlwaysFullIsStillShared() {
    leave(16 * MB, "allkeys-lru");
    addSessions(20 * SESSIONS);
    Eventually.until("it evicts", () -> redis.info("evicted_keys") > 0);
    try (Replica first = replica();
        Replica second = replica().connected()) {
      first.connected().lock(HOME);
      second.awaitRefusal(HOME);
      assertThat(first.process.output()).doesNotContain("maxmemory");
    }
  }

  private void storePlaces() {
    try (Replica first = replica().connected()) {
      first.ask("crowd", "198.18", USERS);
    }
  }

  private static void assertOwnersAreAtHome(Replica replica) {
    for (int user = 1; user <= USERS; user += 997) {
      String home = "198.18." + (user & 255) + ".1";
      replica.lock(home);
      replica.ask("as", "user" + user, 1);
      assertThat(replica.ask("sign-in", home, 1)).as("user" + user).isOne();
      replica.ask("as", "nobody", 1);
      assertThat(replica.refuses(home)).isTrue();
    }
  }

  private void addSessions(int count) {
    String script =
        "for i = 1, ARGV[1] do redis.call('SET', 's' .. i, string.rep('x', 1000), 'EX', 3600) end";
    redis.cli("EVAL", script, "0", String.valueOf(count));
  }

  private void leave(long freeBytes, String policy) {
    String max = String.valueOf(redis.info("used_memory") + freeBytes);
    redis.cli("CONFIG", "SET", "maxmemory-policy", policy, "maxmemory", max);
  }

  private Replica replica() {
    return new Replica(Replica.jvm().agentConfig(config("")));
  }

  private String config(String more) {
    return Replica.config("url: '" + redis.url() + "'" + more)
        .replace("maxEntries: 1000", "maxEntries: 100000");
  }
}
