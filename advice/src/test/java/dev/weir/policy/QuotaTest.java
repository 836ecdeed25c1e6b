package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;
import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.http.RequestExpression;
import dev.weir.limit.Crowd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Budgets with a calendar, plans, overrides and costs. */
class QuotaTest {
  private static final String PLANS = "plans: { pro: 20, closed: 0 }, overrides: { acme: 30 }";

  private final Host host = new Host("");
  private BudgetLimit limit;

  @ParameterizedTest
  @CsvSource({
    "month, UTC, 2027-01-31T23:59:59Z, PT1S, P28D",
    "month, UTC, 2028-01-01T00:00Z, P31D, P29D",
    "month, Asia/Tokyo, 2027-12-31T14:00Z, PT1H, P31D",
    "month, Europe/Paris, 2027-10-01T00:00+02:00, P31DT1H, P30D",
    "day, Europe/Paris, 2027-03-27T12:00+01:00, PT12H, PT23H",
    "day, Europe/Paris, 2027-10-31T00:00+02:00, PT25H, PT24H",
    "day, America/Sao_Paulo, 2018-11-03T23:00-03:00, PT1H, PT23H",
    "hour, Europe/Paris, 2027-10-31T02:30+02:00, PT30M, PT1H",
    "hour, Asia/Kolkata, 2027-01-01T00:10Z, PT20M, PT1H",
  })
  void aWindowEndsWithItsPeriod(String unit, String zone, String at, Duration left, Duration next) {
    declare("window: '" + unit + "', zone: '" + zone + "'");
    host.clock.setWall(at);
    for (Duration wait : new Duration[] {left, next}) {
      assertThat(admitted("alice", null)).isEqualTo(10);
      assertThat(call("alice", null).wait).isEqualTo(wait.toNanos());
      host.clock.advance(wait.toNanos() - MILLI);
      host.limits.sweep();
      assertThat(call("alice", null).wait).isEqualTo(MILLI);
      host.clock.advance(MILLI);
    }
  }

  @Test
  void aNewPeriodGivesTheMemoryOfTheLastBack() {
    declare("window: 'month'");
    host.clock.setWall("2027-01-20T00:00Z");
    IntStream.range(0, 50).forEach(i -> call("user" + i, null));
    host.clock.advance(Duration.ofDays(12).toNanos());
    assertThat(admitted("alice", null)).isEqualTo(10);
    host.limits.sweep();

    assertThat(limit.status().entries()).isOne();
    assertThat(admitted("alice", null)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"window: 'day'", "windowMs: 60000"})
  void aKeyHasOneCountWhateverItsPlan(String window) {
    declare(window + ", " + PLANS);
    assertThat(admitted("alice", "unknown")).isEqualTo(10);
    assertThat(admitted("alice", "pro")).isEqualTo(10);
    assertThat(admitted("alice", null)).isZero();
    assertThat(admitted("bob", "closed")).isZero();
    assertThat(admitted("acme", "closed")).isEqualTo(30);
    assertThat(call("alice", "pro").refusalOfRequest().message()).contains("20 per ");

    declare(window + ", plans: { pro: 25 }");
    assertThat(admitted("alice", "pro")).isEqualTo(5);
  }

  @Test
  void anOperatorSeesThePlanAndCanFreeTheKey() {
    declare("window: 'day', " + PLANS);
    host.clock.setWall("2027-01-01T23:00Z");
    admitted("alice", "pro");
    call("acme", "pro");
    assertThat(shown("alice")).isEqualTo("plan pro 20/20 3600");
    assertThat(shown("acme")).isEqualTo("override 1/30 3600");
    call("alice", null);
    assertThat(shown("alice")).isEqualTo("no plan 20/10 3600");

    assertThat(limit.unlock("alice")).isOne();
    assertThat(limit.usageOf("alice")).isEmpty();
    assertThat(admitted("alice", null)).isEqualTo(10);
  }

  @Test
  void anOverrideFollowsANewSecretAndAnAddressIsNoName() {
    declare("window: 'day', overrides: { acme: 30, '" + Host.A + "': 15 }");
    host.limits.adoptSecret(99);

    assertThat(admitted("acme", null)).isEqualTo(30);
    assertThat(admitted(Host.A, null)).isEqualTo(10);
    assertThat(admitted(null, null)).isEqualTo(15);
  }

  @ParameterizedTest
  @ValueSource(strings = {"acme", "198.51.100.0/24"})
  void anOverrideOfALimitPerAddressMustBeOne(String key) {
    host.reload(
        "limits: { api: { kind: 'budget', maxCalls: 1, window: 'day', overrides: { '%s': 2 } } }"
            .formatted(key));
    assertThatThrownBy(() -> Terms.check(host.config.limits().get("api")))
        .hasMessageContainingAll("overrides", key, "Name a single one");
  }

  @Test
  void aCostThatIsATestIsAnError() {
    host.reload(
        "limits: { api: { kind: 'budget', routes: ['/**'], maxCalls: 1, window: 'day', cost: 'status >= 500' } }");
    assertThatThrownBy(() -> RequestExpression.check(host.config))
        .hasMessageContaining("a cost is a number");
  }

  @ParameterizedTest
  @ValueSource(strings = {"window: 'day'", "windowMs: 60000", "windowMs: 60000, refill: 'steady'"})
  void aCallHoldsOneUntilItsCostIsKnown(String window) {
    declare(window + ", maxEntries: 10");
    begin().settle(8);
    Charge free = begin();
    Charge costly = begin();
    assertThat(begin().wait).isEqualTo(SECOND);
    assertThat(limit.stateAsChanges(0))
        .as("holds are not shared")
        .allMatch(any -> any.amount() == 8)
        .hasSize(1);

    free.settle(0);
    free.settle(5);
    assertThat(limit.quota(key("alice")).remaining()).isOne();
    costly.settle(7);
    assertThat(limit.quota(key("alice")).used()).isEqualTo(15);
    assertThat(begin().wait).isGreaterThan(30 * SECOND);
    assertThat(limit.status().admitted()).isEqualTo(3);
  }

  @Test
  void aRequestThatIsRefusedLaterCostsNothingAndOneThatIsNotSettledCostsOne() {
    declare("window: 'day'");
    for (boolean isKept : new boolean[] {false, true}) {
      Charge charge = limit.charge(key("alice"), "alice", null, true);
      charge.take();
      if (isKept) {
        charge.keep();
      }
      charge.giveBack();
      assertThat(limit.quota(key("alice")).used()).isEqualTo(isKept ? 1 : 0);
    }
  }

  @Test
  void aRoutesRequestsFollowTheCalendarAndTheOverrides() {
    declare("window: 'day', overrides: { acme: 2 }");
    host.clock.setWall("2027-01-01T23:00Z");
    List<String> answers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Admission request = new Admission(new Caller(), HeaderReader.NONE);
      request.admit(List.of(limit));
      Refusal refusal = request.reach(Step.HANDLER, "acme");
      answers.add(refusal == null ? request.quota().remaining() + " left" : refusal.message());
      request.close();
    }
    assertThat(answers)
        .containsExactly("1 left", "0 left", "The limit is 2 per day. Retry after 3600s.");
  }

  @Test
  void aCallThatNeverEndsHoldsItsShareForOneWindow() {
    declare("windowMs: 60000");
    IntStream.range(0, 10).forEach(i -> begin());
    host.clock.advance(59 * SECOND);
    host.limits.sweep();
    assertThat(begin().wait).isPositive();
    host.clock.advance(SECOND);
    host.limits.sweep();
    assertThat(begin().wait).isZero();
  }

  @Test
  void parallelCallsGetNoMoreThanThePlanHas() throws Exception {
    declare("window: 'day', plans: { pro: 5000 }");
    AtomicInteger paid = new AtomicInteger();
    new Crowd(
            8,
            thread -> {
              for (int i = 0; i < 4000; i++) {
                Charge charge = limit.admit(key("alice"), "alice", "pro", true);
                charge.settle(i % 2);
                paid.addAndGet(charge.wait == 0 ? i % 2 : 0);
              }
            })
        .join();
    assertThat(paid.get() + admitted("alice", "pro")).isEqualTo(5000);
  }

  /** Each key of the flood makes so many calls. */
  @ParameterizedTest
  @CsvSource({
    "window: 'month', 200, false, 1",
    "window: 'month', 4096, false, 10",
    "windowMs: 3600000, 200, false, 10",
    "window: 'month', 200, true, 4",
    "windowMs: 3600000, 4096, true, 1"
  })
  void noFloodRefillsAUsersQuota(String window, int entries, boolean signsUp, int calls) {
    declare(window + ", maxEntries: " + entries);
    int users = 40;
    for (int i = 0; i < 10 * entries; i++) {
      // The users come one by one in the middle of the flood, when the table is full already.
      int user = i - 3 * entries;
      for (int call = 0; user >= 0 && user < users && call < usedBy(user, signsUp); call++) {
        limit.spend(key("user" + user), "user" + user);
      }
      for (int call = 0; call < calls; call++) {
        limit.spend(key("flood" + i), signsUp ? "flood" + i : null);
      }
    }
    host.limits.sweep();

    assertThat(limit.status().entries()).isLessThanOrEqualTo(entries);
    for (int user = 0; user < users; user++) {
      assertThat(limit.quota(key("user" + user)).used()).isEqualTo(usedBy(user, signsUp));
    }
    assertThat(host.log.toString().contains("Raise its maxEntries")).isEqualTo(signsUp);
  }

  /** Only other users can displace one who has used less than half. */
  private static int usedBy(int user, boolean floodSignsUp) {
    return floodSignsUp ? 5 + user % 6 : 1 + user % 10;
  }

  private void declare(String keys) {
    host.reload(
        "limits: { api: { kind: 'budget', per: ['user'], maxCalls: 10, " + keys + " } }",
        "{ method: 'a.B#c', limit: 'api', user: '$0'"
            + (keys.contains("plans") ? ", plan: '$1' }" : " }"));
    limit = host.budget("api");
  }

  private long key(String user) {
    Caller caller = new Caller();
    caller.set(CallerId.parse(Host.A));
    return limit.keys().key(caller, null, null, null, user, HeaderReader.NONE, null);
  }

  private Charge call(String user, String plan) {
    return limit.admit(key(user), user, plan, false);
  }

  private Charge begin() {
    return limit.admit(key("alice"), "alice", null, true);
  }

  private long admitted(String user, String plan) {
    return IntStream.range(0, 100).filter(i -> call(user, plan).wait == 0).count();
  }

  private String shown(String user) {
    Usage usage = limit.usageOf(user).get(0);
    return "%s %d/%d %d"
        .formatted(
            usage.source(),
            usage.quota().used(),
            usage.quota().limit(),
            usage.quota().resetSeconds());
  }
}
