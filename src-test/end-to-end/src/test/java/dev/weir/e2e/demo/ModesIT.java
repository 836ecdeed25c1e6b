package dev.weir.e2e.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The calls that {@link LimitsIT} sees refused all pass when Weir does not enforce. */
class ModesIT {
  /** Well short of the 30 s that the cooldown would impose. */
  private static final Duration TWO_PROMPT_RESTARTS = Duration.ofSeconds(20);

  @Test
  void withoutTheAgentNothingIsLimited() {
    try (DemoGateway gateway = DemoGateway.start(DemoGateway.jvm())) {
      assertNothingIsLimited(gateway);

      assertThat(gateway.process().stderr()).isEmpty();
    }
  }

  @Test
  void offStaysWovenAndDoesNothing() {
    DemoGateway gateway = DemoGateway.start(config -> config.put("mode", "off"));
    try (gateway) {
      assertNothingIsLimited(gateway);
    }

    assertThat(gateway.process().stderr())
        .contains("woven")
        .doesNotContain("would refuse", GatewayClient.LIMITED);
  }

  @Test
  void shadowLogsWhatItWouldRefuseAndRefusesNothing() {
    try (DemoGateway gateway = DemoGateway.start(config -> config.put("mode", "shadow"))) {
      assertNothingIsLimited(gateway);

      for (String limit : List.of("auth", "hooks", "controlPlane", "acpSessions")) {
        gateway
            .process()
            .awaitOutput(Pattern.compile("(?m)^(?=.*would refuse).*\\b" + limit + "\\b"));
      }
    }
  }

  private static void assertNothingIsLimited(DemoGateway gateway) {
    for (GuardedCall call : GuardedCall.values()) {
      assertThat(call.exceed(gateway)).as(call.name()).containsOnly(false);
    }
    long start = System.nanoTime();
    RestartIT.restart(gateway, 1);
    RestartIT.restart(gateway, 1);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(TWO_PROMPT_RESTARTS);
  }
}
