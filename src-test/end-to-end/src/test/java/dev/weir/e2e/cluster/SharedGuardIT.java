package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The guard's places, strikes and waits across replicas, redeploys and a server that forgets. */
@NeedsRedis
class SharedGuardIT {
  private static final String PREFIX = "weir:{default}:";
  private static final String LOCKS = PREFIX + "locks:auth:shared-secret";
  private static final String PLACES = PREFIX + "places:auth:shared-secret";
  private static final String HOME = "203.0.113.7";
  private static final String HOTEL = "198.51.100.9";

  private final RedisServer redis = RedisServer.start();

  @AfterEach
  void stop() {
    redis.close();
  }

  @Test
  void theOwnerIsFamiliarEverywhereAndTheBotnetStaysOutAfterARedeploy() {
    try (Replica first = Replica.of(redis.url()).connected();
        Replica second = Replica.of(redis.url()).connected()) {
      first.ask("sign-in", HOME, 1);
      assertThat(first.ask("botnet", "198.18", 6)).isEqualTo(6);
      second.awaitEventsFrom(first);

      assertThat(second.ask("botnet", "198.19", 50)).isEqualTo(4);
      assertThat(second.ask("sign-in", HOME, 1)).isOne();
      assertThat(second.ask("guess", HOME, 7)).isEqualTo(7);
      first.awaitEventsFrom(second);
    }
    assertThat(everything())
        .contains("ACCOUNT_NEW")
        .doesNotContain(LoginHost.ACCOUNT, LoginHost.PASSWORD, LoginHost.GUESS)
        .doesNotContain("REPEAT", "ABANDONED");
    redis.cli("DEL", PREFIX + "events");

    try (Replica next = Replica.of(redis.url()).connected()) {
      assertThat(next.ask("sign-in", HOTEL, 1)).isZero();
      assertThat(next.ask("guess", HOME, 20)).as("the place's strikes").isEqualTo(3);

      new Operator(next.process).run("unlock", "--account", LoginHost.ACCOUNT);
      assertThat(next.ask("sign-in", HOME, 1)).isOne();
    }
    try (Replica last = Replica.of(redis.url()).connected()) {
      assertThat(last.ask("sign-in", "192.0.2.1", 1)).isOne();
    }
  }

  @Test
  void setsThatTheServerEvictsAreNoticedAndWrittenAgain() {
    try (Replica running = Replica.of(redis.url()).connected()) {
      running.ask("crowd", "198.18", 500);
      running.lock(HOTEL);
      Eventually.until("all is stored", () -> size(LOCKS) == 1 && size(PLACES) == 500);

      redis.cli("DEL", LOCKS, PLACES, PREFIX + "events");

      Eventually.until("all is back", () -> size(LOCKS) == 1 && size(PLACES) == 500);
      try (Replica started = Replica.of(redis.url()).connected()) {
        assertThat(started.refuses(HOTEL)).isTrue();
      }
    }
  }

  @Test
  void aNewcomerAtAnEmptiedServerDoesNotCostTheOthersTheirPlaces() {
    try (Replica running = Replica.of(redis.url()).connected()) {
      String secret = redis.cli("GET", PREFIX + "secret").substring(0, 16);
      running.ask("sign-in", HOME, 1);
      running.ask("botnet", "198.18", 10);

      redis.cli("SET", PREFIX + "secret", "0123456789abcdef" + "f0000000" + "00000000");

      Eventually.until("it is back", () -> redis.cli("GET", PREFIX + "secret").startsWith(secret));
      assertThat(running.ask("sign-in", HOME, 1)).isOne();
      assertThat(running.ask("sign-in", HOTEL, 1)).isZero();
    }
  }

  @Test
  void formatOneIsRead() {
    long now = Long.parseLong(redis.cli("TIME").lines().findFirst().orElseThrow());
    redis.cli("SET", PREFIX + "secret", "0123456789abcdef0123456789abcdef");
    redis.cli(
        "ZADD",
        LOCKS,
        (now + 300) + "000000",
        "1 LOCK auth shared-secret enforce caller 0 ffffc6336409  0 300000000000 ");

    try (Replica replica = Replica.of(redis.url()).connected()) {
      assertThat(replica.ask("sign-in", HOTEL, 1)).isZero();
    }
  }

  /** Without the member that marks the set. */
  private int size(String set) {
    return Integer.parseInt(redis.cli("ZCOUNT", set, "0", "9e15"));
  }

  private String everything() {
    return redis.cli("XRANGE", PREFIX + "events", "-", "+")
        + redis
            .cli("KEYS", PREFIX + "*:auth:*")
            .lines()
            .map(key -> redis.cli("ZRANGE", key, "0", "-1"))
            .collect(Collectors.joining());
  }
}
