package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Verdict;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardHistoriesTest {
  private static final List<String> NAMES = List.of("admin", "Admin", " admin", "bob", "eve", "x");
  private static final List<String> NETWORKS =
      List.of("198.51.100.", "203.0.113.", "10.0.0.", "198.18.0.", "198.18.1.", "198.18.2.");

  @ParameterizedTest
  @CsvSource({"1, 3, 0", "2, 4, -100000000000", "3, 2, 9223372036000000000", "4, 10, 0"})
  void agreesWithAPlainModel(int seed, int maxAttempts, long start) {
    Random random = new Random(seed);
    String numbers = "gateway: { auth: { rateLimit: { maxAttempts: " + maxAttempts + " } } }";
    Host host = new Host(numbers + ", limits: { auth: { maxEntries: 2048 } }", start);
    GuardModel model = new GuardModel(maxAttempts);
    String address = "";
    String name = "";
    String password = "";
    String browser = "";
    for (int step = 0; step < 6000; step++) {
      // Clients come in runs, and now and then nothing happens for hours or weeks.
      if (step == 0 || random.nextInt(maxAttempts + 3) == 0) {
        address = NETWORKS.get(random.nextInt(6)) + (1 + random.nextInt(4));
        name = NAMES.get(random.nextInt(6));
        browser = List.of("", "", "", "", "laptop", "phone").get(random.nextInt(6));
        int luck = random.nextInt(300);
        int pause = random.nextInt(luck == 0 ? 1_500_000 : luck < 10 ? 30_000 : 200);
        model.now += pause;
        host.clock.advance(pause * SECOND);
        host.auth().sweep();
      }
      password = random.nextInt(step % 2000 < 300 ? 20 : 2) > 0 ? password : "p" + step;
      boolean right =
          random.nextInt(25) == 0 && !address.startsWith("198.18.") && !name.equals("x");
      String sent = right ? "right" : password;

      Attempt attempt = Host.guarded(host.auth(), address, name, sent, false);
      attempt.comesFrom(new Browser(browser, false));
      long wait = Host.finish(host.auth(), attempt, right ? Verdict.RIGHT : Verdict.WRONG);

      assertThat(wait / SECOND)
          .as("step %d: %s from %s", step, name, address)
          .isEqualTo(model.login(address, name, sent, browser, right));
    }
    assertThat(host.auth().figures().refused())
        .extractingByKeys("repeat", "caller", "account-suspect", "place")
        .allMatch(count -> count > 0);
    assertThat(maxAttempts == 10 || host.auth().figures().refused().get("site") > 0).isTrue();
  }
}
