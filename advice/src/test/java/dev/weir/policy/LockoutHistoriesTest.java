package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;
import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.lockout.LockoutModel;
import dev.weir.limit.lockout.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockoutHistoriesTest {
  private static final List<String> SCOPES = List.of("shared-secret", "device-token");
  private static final List<String> LONERS = List.of(Host.A, Host.B, "unknown", "2001:db8:1::1");

  private final Map<String, LockoutModel> models =
      Map.of(SCOPES.get(0), new LockoutModel(), SCOPES.get(1), new LockoutModel());
  private Host host;
  private Random random;
  private boolean shadow;

  @ParameterizedTest
  @ValueSource(longs = {0, -100 * SECOND, Long.MAX_VALUE - 100 * SECOND})
  void agreesWithAPlainModel(long start) {
    random = new Random(start);
    host = new Host("", start);
    for (int phase = 0; phase < 12; phase++) {
      changeTheRules();
      for (int step = 0; step < 600; step++) {
        step(SCOPES.get(random.nextInt(5) / 4));
      }
      models.forEach(
          (scope, model) ->
              assertThat(host.auth(scope).waits())
                  .hasSameElementsAs(model.waits(host.clock.nanos())));
    }
    LimitStatus status = host.auth().status();
    assertThat(List.of(status.refused(), status.wouldRefuse())).allMatch(count -> count > 0);
    assertThat(host.log).anyMatch(line -> line.contains("caller=2001:db8::/64"));
  }

  private void changeTheRules() {
    host.limits.sweep();
    int attempts = 1 + random.nextInt(4);
    int window = 1000 * (5 + random.nextInt(40));
    int lockout = 1000 * (1 + random.nextInt(30));
    shadow = !shadow;
    host.reload(
        "mode: '%s', gateway: { auth: { rateLimit: { maxAttempts: %s, windowMs: %s, lockoutMs: %s } } }"
            .formatted(shadow ? "shadow" : "enforce", attempts, window, lockout));
    for (LockoutModel model : models.values()) {
      model.setRule(attempts, window * MILLI, lockout * MILLI);
      model.advance(0);
    }
  }

  private void step(String scope) {
    LockoutLimit limit = host.auth(scope);
    LockoutModel model = models.get(scope);
    String peer =
        random.nextBoolean() ? LONERS.get(random.nextInt(4)) : "2001:db8::" + random.nextInt(20);
    CallerId caller = CallerId.parse(peer);
    int choice = random.nextInt(100);
    if (choice < 20) {
      host.clock.advance(SECOND);
      models.values().forEach(each -> each.advance(SECOND));
    } else if (choice < 22) {
      host.limits.sweep();
    } else if (choice < 23) {
      assertThat(limit.admin().unlock(caller)).isEqualTo(model.unlock(caller));
    } else {
      Verdict verdict = choice < 75 ? Verdict.WRONG : choice < 93 ? Verdict.RIGHT : Verdict.NEUTRAL;
      String account = List.of("", "admin", "guest").get(random.nextInt(3));
      long expected = model.attempt(caller, verdict, account);
      long before = limit.status().wouldRefuse();

      long wait = Host.attempt(limit, peer, verdict, account.isEmpty() ? null : account);

      assertThat(wait).as(peer).isEqualTo(shadow ? 0 : expected);
      assertThat(limit.status().wouldRefuse() - before).isEqualTo(shadow && expected > 0 ? 1 : 0);
    }
  }
}
