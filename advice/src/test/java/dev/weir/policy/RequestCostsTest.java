package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.limit.budget.Quota;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a request is charged, under which key, and what it is told is left. */
class RequestCostsTest extends Requests {
  private static final String WITH_COST = PER_ADDRESS + "10, cost: 'status'";

  @Test
  void aRequestIsShownEachEnforcedBudgetAndNothingElse() {
    configure(PER_ADDRESS + 5, PER_USER + 3, PER_ADDRESS + "2, mode: 'shadow'", AT_ONCE + 9);

    assertThat(remaining(request(A, "alice"))).containsOnly(entry("a", 4), entry("b", 2));
  }

  @Test
  void aRequestThatIsRefusedLaterIsShownThatItHasSpentNothing() {
    configure(WITH_COST, PER_USER + 1);
    request(A, "alice").settle(limit -> 1);

    assertThat(remaining(request(A, "alice"))).containsOnly(entry("a", 9), entry("b", 0));
  }

  @Test
  void onlyTheFirstCostOfARequestCountsAndOnlyWhereABudgetHasOne() {
    configure(WITH_COST, PER_ADDRESS + 10);
    Admission admission = request(A, null);

    admission.settle(limit -> 4);
    admission.settle(limit -> 3);

    assertThat(remaining(request(A, null))).containsOnly(entry("a", 5), entry("b", 8));
  }

  @Test
  void aRequestThatIsAnsweredBeforeItsLastStepIsAdmittedAllTheSame() {
    configure(WITH_COST, PER_USER + 1);

    arrive(A, Map.of()).settle(limit -> 1);

    assertThat(limit("a").status().admitted()).isOne();
  }

  @Test
  void aCallThatEndsWithoutItsCostCostsOne() {
    configure(WITH_COST);
    Charge charge = host.budget("a").admit(7, null, null, true);

    charge.giveBack();
    charge.settle(5);

    assertThat(host.budget("a").quota(7).used()).isOne();
  }

  @Test
  void aBudgetWithACostResetsAWindowAfterTheKeysFirstRequest() {
    configure(WITH_COST);
    Admission first = request(A, null);
    first.settle(limit -> 1);
    host.pass(20_000);

    assertThat(List.of(first.quota(), request(A, null).quota()))
        .map(Quota::resetSeconds)
        .containsExactly(60L, 40L);
  }

  @Test
  void clearingABudgetFreesWhatRequestsUnderWayHold() {
    configure(WITH_COST);
    assertThat(admitted(11, A, null)).isEqualTo(10);

    limit("a").clear();

    assertThat(admitted(11, A, null)).isEqualTo(10);
  }

  @Test
  void anOverrideHoldsForAMethodsCallsToo() {
    configure(PER_ADDRESS + "2, overrides: { '" + A + "': 5 }");

    assertThat(List.of(host.write("a", A, 9), host.write("a", B, 9))).containsExactly(5L, 2L);
  }

  @Test
  void theSpellingsOfAFieldShareOneCount() {
    configure("per: ['field:email'], " + PER_ADDRESS + 1);

    assertThat(admitted(1, A, null, Map.of("email", "alice@example.com"))).isOne();
    assertThat(admitted(1, B, null, Map.of("email", "Álice@Example.com"))).isZero();
    assertThat(admitted(1, A, null, Map.of("email", "bob@example.com"))).isOne();
  }

  @ParameterizedTest
  @CsvSource({"user, true", "claim:tenant, true", "address, false", "header:X-Api-Key, false"})
  void routesCountUsersOnlyByWhatTheServerHasAuthenticated(String per, boolean countsUsers) {
    configure("per: ['" + per + "'], " + PER_ADDRESS + 1);

    assertThat(host.limits.routes().countsUsers()).isEqualTo(countsUsers);
  }

  @Test
  void onlyTheUsersOwnLimitRefusesACallAsARouteWould() {
    assertThat(host.budget("controlPlane").refusal(SECOND, "op", null).asOfRoute()).isNull();

    configure(PER_ADDRESS + 1);
    request(A, null);

    assertThat(limit("a").refusal(60 * SECOND, "op", null).asOfRoute().problem())
        .isEqualTo(request(A, null).refusal().problem());
  }

  private static Map<String, Integer> remaining(Admission admission) {
    Map<String, Integer> byLimit = new HashMap<>();
    admission.forEachQuota((limit, quota) -> byLimit.put(limit.name(), quota.remaining()));
    return byLimit;
  }
}
