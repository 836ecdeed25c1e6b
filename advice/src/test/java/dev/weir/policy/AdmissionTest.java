package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change;
import dev.weir.limit.budget.Quota;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest extends Requests {
  @Test
  void aRequestThatNoLimitCoversIsLeftAlone() {
    assertThat(arrive(A, Map.of())).isNull();
    settings = "allow: ['" + B + "'],";
    configure(PER_ADDRESS.replace("/**", "/api") + 1, PER_ADDRESS + "1, mode: 'off'");
    assertThat(arrive(A, Map.of())).isNull();

    configure(PER_ADDRESS + 1);
    assertThat(arrive(B, Map.of())).isNull();
    assertThat(admitted(3, Host.LOCAL, null)).isOne();
  }

  @Test
  void theQuotaIsOfTheBudgetWithLeastLeftAndTheWaitIsTheLongest() {
    configure(PER_ADDRESS.replace("60000", "1000") + 2, PER_ADDRESS + 4);
    assertThat(shown(request(A, null).quota())).containsExactly(2L, 1L, 1L);
    admitted(1, A, null);
    assertThat(request(A, null).refusal().retryAfterSeconds()).isOne();
    host.pass(1500);
    assertThat(shown(request(A, null).quota())).containsExactly(4L, 1L, 59L);
    admitted(1, A, null);

    Admission refused = request(A, null);

    assertThat(shown(refused.quota())).containsExactly(4L, 0L, 59L);
    assertThat(refused.awaitsUser()).isFalse();
    assertThat(refused.refusal().problem())
        .isEqualTo(
            """
            {"type":"about:blank","title":"Too Many Requests","status":429,\
            "detail":"The limit is 4 per 60s. Retry after 59s.","retryAfterSeconds":59}""");
  }

  private static List<Long> shown(Quota quota) {
    return List.of((long) quota.limit(), (long) quota.remaining(), quota.resetSeconds());
  }

  @Test
  void aRefusalAfterAuthenticationGivesBackWhatWasTakenBeforeIt() {
    configure(PER_ADDRESS + 5, AT_ONCE + 5, PER_USER + 2);
    List<Long> told = new ArrayList<>();
    limit("a")
        .share(
            new Journal() {
              @Override
              public void record(Limit limit, Change change) {}

              @Override
              public void spent(BudgetLimit limit, long key, int calls) {
                told.add(key);
              }
            });

    assertThat(admitted(50, A, "alice")).isEqualTo(2);
    assertThat(told).hasSize(2);
    assertThat(limit("a").status().admitted()).isEqualTo(2);
    assertThat(admitted(2, A, "bob") + admitted(2, A, "carol")).isEqualTo(3);
    assertThat(arrive(A, Map.of()).awaitsUser()).isFalse();
  }

  @Test
  void aFailedLoginSpendsTheAddressesBudgetAndNoUsers() {
    configure(PER_ADDRESS + 2, PER_USER + 1);
    for (int i = 0; i < 2; i++) {
      Admission unauthenticated = arrive(A, Map.of());
      assertThat(unauthenticated.awaitsUser()).isTrue();
      unauthenticated.close();
      unauthenticated.close();
    }

    assertThat(arrive(A, Map.of()).refusal()).isNotNull();
    assertThat(limit("a").status().admitted()).isEqualTo(2);
    assertThat(limit("b").status().entries()).isZero();
  }

  @Test
  void aPlaceIsFreedOnceAndARefusedRequestSpendsNoBudget() {
    configure(PER_ADDRESS + 3, AT_ONCE + 2);
    Admission first = request(A, null);
    request(A, null);
    Admission refused = request(A, null);
    assertThat(refused.refusal().message()).isEqualTo("The limit is 2 at once. Retry after 1s.");
    assertThat(refused.quota().remaining()).isOne();
    refused.close();
    assertThat(admitted(5, A, null)).isZero();

    first.close();
    first.close();

    assertThat(admitted(5, A, null)).isOne();
    host.pass(60_000);
    assertThat(admitted(5, A, null)).isZero();
    assertThat(admitted(5, B, null)).isEqualTo(2);
  }

  @Test
  void parallelRequestsGetExactlyWhatAllLimitsHave() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(200);
    try {
      for (int round = 0; round < 5; round++) {
        configure(PER_ADDRESS + 41, PER_KEY + 10, AT_ONCE + 45);
        assertThat(inParallel(threads, i -> request(A, null, apiKey("key" + i % 4)))).isEqualTo(40);
        assertThat(admitted(5, A, null)).isOne();
        host.limits.all().forEach(Limit::clear);

        configure(PER_ADDRESS + 50, PER_USER + 10);
        assertThat(inParallel(threads, i -> request(A, "alice"))).isEqualTo(10);
        assertThat(request(A, "alice").quota().remaining()).isZero();
        assertThat(arrive(A, Map.of()).quota().remaining()).isEqualTo(39);
        host.limits.all().forEach(Limit::clear);
      }
    } finally {
      threads.shutdown();
    }
  }

  private static int inParallel(ExecutorService threads, IntFunction<Admission> request)
      throws Exception {
    CyclicBarrier start = new CyclicBarrier(200);
    List<Callable<Admission>> calls =
        IntStream.range(0, 200)
            .<Callable<Admission>>mapToObj(
                i ->
                    () -> {
                      start.await();
                      return request.apply(i);
                    })
            .toList();
    int admitted = 0;
    for (Future<Admission> call : threads.invokeAll(calls)) {
      admitted += call.get().refusal() == null ? 1 : 0;
    }
    return admitted;
  }

  @Test
  void shadowModeCountsWhatEnforcingWouldRefuseAndShowsNothing() {
    settings = "mode: 'shadow',";
    configure(PER_ADDRESS + 3, PER_USER + 2);

    assertThat(admitted(10, A, "alice") + admitted(2, A, "bob")).isEqualTo(12);

    assertThat(request(B, "carol").quota()).isNull();
    assertThat(limit("a").status().wouldRefuse()).isOne();
    assertThat(limit("b").status().wouldRefuse()).isEqualTo(8);
  }

  @Test
  void aLimitOnTrialDoesNotWeakenOneThatIsEnforced() {
    configure(PER_ADDRESS + "1, mode: 'shadow'", PER_ADDRESS + 5, PER_USER + 3);

    assertThat(admitted(9, A, "alice")).isEqualTo(3);
    assertThat(admitted(9, A, "bob")).isEqualTo(2);
  }

  @Test
  void aReloadKeepsCountsAndPlaces() {
    configure(PER_ADDRESS + 3, AT_ONCE + 2);
    Admission running = request(A, null);
    request(A, null);

    configure(PER_ADDRESS.replace("/**", "/x") + 4, AT_ONCE + 3);

    assertThat(admitted(5, A, null)).isOne();
    running.close();
    assertThat(request(A, null).quota().remaining()).isZero();
  }

  @Test
  void aRequestThatIsRefusedAnywayOpensNoWindow() {
    configure(PER_KEY + 5, PER_ADDRESS + 1);

    IntStream.range(0, 100).forEach(i -> request(A, null, apiKey("invented" + i)));

    assertThat(limit("a").status().entries()).isOne();
  }

  @Test
  void aStackNeedLookForTheUserOnlyIfALimitCountsPerUser() {
    configure(PER_ADDRESS + "1, mode: 'off'");
    Routes off = host.limits.routes();
    assertThat(List.of(off.anyIsOn(), off.needsUser())).containsOnly(false);

    configure(PER_ADDRESS + 1, PER_USER + 1);

    Routes on = host.limits.routes();
    assertThat(List.of(on.anyIsOn(), on.needsUser())).containsOnly(true);
    assertThat(on.limits()).containsExactly(limit("a"), limit("b"));
  }
}
