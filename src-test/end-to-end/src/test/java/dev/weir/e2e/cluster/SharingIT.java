package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RedisServer;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Two replicas, one of them behind a network that fails on demand. Each test has its callers. */
@NeedsRedis
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SharingIT {
  private static final String STREAM = Replica.AUTH_STREAM;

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
    Eventually.until("the calls are sent", () -> stream(Replica.BUDGET_STREAM).contains("RAISE"));
    relayed.awaitEventsFrom(direct);
    assertThat(relayed.ask("call", "the-laptop", 20)).isEqualTo(10);
    assertThat(stream(Replica.BUDGET_STREAM)).doesNotContain("the-laptop");
  }

  @Test
  void aSuccessClearsFailuresMadeElsewhereAndTheAccountIsNotStored() {
    direct.ask("wrong", "203.0.113.1", 9);
    relayed.awaitEventsFrom(direct);
    relayed.ask("right", "203.0.113.1", 1);
    direct.awaitEventsFrom(relayed);
    assertThat(direct.ask("wrong", "203.0.113.1", 20)).isEqualTo(10);
    assertThat(stream(STREAM)).contains("RESET").doesNotContain(LoginHost.ACCOUNT);
  }

  @Test
  void aBatchWhoseReplyWasLostCountsOnce() {
    AtomicBoolean lost = new AtomicBoolean();
    relay.passes = reply -> !reply.matches("\\$\\d+\r\n\\d+-\\d+\r\n") || lost.getAndSet(true);
    relayed.ask("wrong", "203.0.113.2", 1);
    Eventually.until("the reply is lost", lost::get);
    relayed.ask("wrong", "203.0.113.2", 2);
    direct.awaitEventsFrom(relayed);
    assertThat(direct.ask("wrong", "203.0.113.2", 20)).isEqualTo(7);
  }

  @Test
  void malformedEntriesAreSkipped() {
    Operator operator = new Operator(direct.process);
    long before = operator.events("malformed");
    redis.cli("XADD", STREAM, "*", "no heading", "at all");
    redis.cli("XADD", STREAM, "*", "writer", "\4 of a later version");
    direct.awaitEventsFrom(relayed);
    direct.process.awaitOutput("skipped an event that is malformed");
    assertThat(operator.events("malformed")).isEqualTo(before + 2);
  }

  /** It comes last, since each replica then rewrites the streams that the other tests look at. */
  @Test
  @Order(Integer.MAX_VALUE)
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

  private String stream(String key) {
    return redis.cli("XRANGE", key, "-", "+");
  }
}
