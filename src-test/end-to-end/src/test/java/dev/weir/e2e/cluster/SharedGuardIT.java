package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The guard's places, strikes and waits across replicas, redeploys and a server that forgets. */
@NeedsRedis
class SharedGuardIT {
  private static final String PREFIX = "weir:{default}:";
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
    assertThat(redis.cli("XRANGE", Replica.AUTH_STREAM, "-", "+"))
        .contains("ACCOUNT_NEW")
        .doesNotContain(LoginHost.ACCOUNT, LoginHost.PASSWORD, LoginHost.GUESS)
        .doesNotContain("REPEAT", "ABANDONED");

    try (Replica next = Replica.of(redis.url()).connected()) {
      assertThat(next.ask("sign-in", HOTEL, 1)).isZero();
      assertThat(next.ask("guess", HOME, 20)).as("the place's strikes").isEqualTo(3);

      new Operator(next.process).run("unlock", "--account", LoginHost.ACCOUNT);
      assertThat(next.ask("sign-in", HOME, 1)).isOne();
    }
    try (Replica last = Replica.of(redis.url()).connected()) {
      assertThat(last.ask("sign-in", "192.0.2.1", 1)).isOne();
      last.lock(HOME);
      assertThat(last.ask("sign-in", HOME, 1)).isOne();
      new Operator(last.process).run("forget", "--account", LoginHost.ACCOUNT);
    }
    try (Replica afterForgetting = Replica.of(redis.url()).connected()) {
      assertThat(afterForgetting.ask("sign-in", HOME, 1)).isZero();
    }
  }

  @Test
  void noFloodEndsAQuotaOrAWaitOrDisplacesAnotherAccountsPlace() {
    redis.cli("XADD", Replica.AUTH_STREAM, "*", "later#1", "\4 a kind that is yet to come");
    try (Replica first = Replica.of(redis.url()).connected()) {
      first.ask("call", "the-laptop", 30);
      first.ask("sign-in", HOME, 1);
      first.ask("botnet", "198.18", 10);
      first.lock("192.0.2.1");

      first.ask("calls", "junk", 40_000);
      first.ask("junk", "2001", 50_000);
      first.ask("as", "roamer", 1);
      first.ask("roam", "2002", 70_000);
      Eventually.until(
          "Redis holds little more than the tables",
          () ->
              Long.parseLong(redis.cli("MEMORY", "USAGE", Replica.AUTH_STREAM, "SAMPLES", "0"))
                  < 2_500_000);

      // It stops at once, with its queue still overflowing.
      first.ask("calls", "more-junk", 40_000);
      first.ask("call", "the-phone", 30);
    }
    assertThat(redis.cli("XRANGE", Replica.AUTH_STREAM, "-", "+"))
        .as("rewrites keep what only a later release can read")
        .contains("rewritten", "a kind that is yet to come")
        .doesNotContain("later#1");
    try (Replica next = Replica.of(redis.url()).connected()) {
      assertThat(next.ask("call", "the-laptop", 30)).isZero();
      assertThat(next.ask("call", "the-phone", 30)).isZero();
      assertThat(next.refuses("192.0.2.1")).isTrue();
      assertThat(next.ask("sign-in", HOTEL, 1)).isZero();
      assertThat(next.ask("sign-in", HOME, 1)).isOne();
    }
  }

  @Test
  void aStreamThatTheServerEvictsIsWrittenAgain() {
    try (Replica running = Replica.of(redis.url()).connected()) {
      running.ask("sign-in", HOME, 1);
      running.lock(HOME);
      Operator operator = new Operator(running.process);
      Eventually.until("all is sent", () -> operator.metric("weir_cluster_queued_events") == 0);

      redis.cli("DEL", Replica.AUTH_STREAM);
      running.lock(HOTEL);

      LifecycleIT.awaitRewrite(redis);
    }
    try (Replica next = Replica.of(redis.url()).connected()) {
      assertThat(next.refuses(HOME)).isTrue();
      assertThat(next.ask("sign-in", HOME, 1)).isOne();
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
}
