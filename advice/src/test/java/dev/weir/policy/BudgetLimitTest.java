package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetLimitTest {
  private final Host host = new Host("");

  @Test
  void eachOperationDeviceAndAddressHasABucketOfItsOwn() {
    List<Object> parts = Arrays.asList("", "a", "ab", "b", null, new Object());
    for (String peer : List.of(A, B, Host.LOCAL)) {
      for (Object operation : parts) {
        for (Object device : parts) {
          assertThat(
                  IntStream.range(0, 31)
                      .filter(i -> host.spend("controlPlane", peer, operation, device, null) == 0))
              .hasSize(30);
        }
      }
    }
  }

  @Test
  void partsThatAreNotInTheKeyShareABucket() {
    host.reload(
        "limits: { own: { kind: 'budget', maxCalls: 1, windowMs: 1000, per: [] } }",
        "{ method: 'a.B#c', limit: 'own' }");

    assertThat(host.spend("own", A, "a", "a", "a")).isZero();
    assertThat(host.spend("own", B, "b", "b", "b")).isEqualTo(SECOND);
  }

  @Test
  void equalTranslatorsHaveSeparateBudgetsAndADroppedOneIsCollected() {
    List<String> kept = new ArrayList<>();
    List<String> dropped = new ArrayList<>();
    assertThat(sessions(kept)).isEqualTo(120);
    assertThat(sessions(dropped)).isEqualTo(120);
    assertThat(sessions(null)).isEqualTo(120);

    WeakReference<Object> watch = new WeakReference<>(dropped);
    dropped = null;
    WeakIdentityMapTest.collectUntil(() -> watch.refersTo(null));
    host.limits.sweep();

    assertThat(sessions(kept)).isZero();
    assertThat(sessions(new ArrayList<>())).isEqualTo(120);
  }

  private long sessions(Object translator) {
    return IntStream.range(0, 130)
        .filter(i -> host.spend("acpSessions", null, "op" + i, null, translator) == 0)
        .count();
  }
}
