package dev.weir.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Project;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TourIT {
  @Test
  void theTourShowsEachLimitAndStopsItsGateway() {
    Exit tour = tour().run().requireSuccess();

    assertThat(tour.out())
        .containsSubsequence(
            "woven",
            "AUTH_RATE_LIMITED",
            "429 Too Many Requests",
            "rate limit exceeded for config.patch",
            "ACP session creation rate limit exceeded for newSession",
            "deferred")
        .doesNotContain("\u001b");
    assertThat(tour.err()).isEmpty();
    Matcher port = Pattern.compile("127\\.0\\.0\\.1:(\\d+)").matcher(tour.out());
    assertThat(port.find()).isTrue();
    assertThat(Ports.isListening(Integer.parseInt(port.group(1)))).isFalse();
  }

  private static Jvm tour() {
    return Jvm.mainClass("dev.weir.demo.tour.Tour", Project.demoGatewayJar())
        .directory(Project.root());
  }
}
