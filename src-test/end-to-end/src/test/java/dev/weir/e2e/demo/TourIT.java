package dev.weir.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Project;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TourIT {
  @Test
  void theTourShowsEachLimitAndStopsItsGateways() {
    Exit tour = tour().run().requireSuccess();

    assertThat(tour.out())
        .containsSubsequence(
            "a guess, 10 times",
            "a guess, 90 times",
            "-> 429",
            "Alice signs in from home",
            "woven",
            "AUTH_RATE_LIMITED",
            "429 Too Many Requests",
            "rate limit exceeded for config.patch",
            "ACP session creation rate limit exceeded for newSession",
            "deferred",
            "a new address guesses, 10 times",
            "AUTH_DEVICE_TOKEN_MISMATCH",
            "a new address guesses, 90 times",
            "AUTH_RATE_LIMITED",
            "the owner signs in from home",
            "-> ok",
            "the spray tries the camera, and is right",
            "AUTH_RATE_LIMITED",
            "event=password-wait",
            "the thief tries the third",
            "event=suspect-login",
            "account=sensor3")
        .doesNotContain("\u001b");
    assertThat(tour.err()).isEmpty();
    assertThat(Pattern.compile("ready on 127\\.0\\.0\\.1:(\\d+)").matcher(tour.out()).results())
        .isNotEmpty()
        .noneMatch(port -> Ports.isListening(Integer.parseInt(port.group(1))));
  }

  private static Jvm tour() {
    return Jvm.mainClass("dev.weir.demo.tour.Tour", Project.demoGatewayJar())
        .directory(Project.root());
  }
}
