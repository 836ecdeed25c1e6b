package dev.weir.e2e.demo;

import static dev.weir.e2e.demo.Repeat.times;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RestartIT {
  private static final Duration COOLDOWN = Duration.ofSeconds(2);

  @Test
  void earlyRequestsAreAcceptedAndWaitForTheCooldownAndLockoutsSurvive() {
    try (DemoGateway gateway = DemoGateway.start(RestartIT::shortenCooldown)) {
      GatewayClient guesser = gateway.client("203.0.113.7");
      GuardedCall.WRONG_TOKEN.exceed(guesser);
      long firstRequest = System.nanoTime();
      restart(gateway, 1);

      restart(gateway, 3);

      assertThat(Duration.ofNanos(System.nanoTime() - firstRequest)).isGreaterThan(COOLDOWN);
      assertThat(guesser.tryToken(DemoGateway.TOKEN)).isEqualTo(GatewayClient.LIMITED);
      assertThat(gateway.boots()).isEqualTo(3);
    }
  }

  /** Asks on one connection, which fails if the gateway restarts before the last answer. */
  static void restart(DemoGateway gateway, int requests) {
    long boots = gateway.boots();
    try (GatewaySocket admin = gateway.localClient().signIn()) {
      assertThat(times(requests, () -> admin.call("gateway.restart.request")))
          .allMatch(answer -> answer.path("ok").asBoolean());
      assertThat(admin.awaitClose()).isEqualTo("1012 service restart");
    }
    gateway
        .process()
        .await("the next boot", () -> Optional.of(gateway.boots()).filter(now -> now > boots));
  }

  private static void shortenCooldown(ObjectNode config) {
    config
        .withObject("/limits/quickRestart")
        .put("kind", "cooldown")
        .put("cooldownMs", COOLDOWN.toMillis());
    for (JsonNode binding : config.get("bindings")) {
      if (binding.path("limit").asText().equals("restart")) {
        ((ObjectNode) binding).put("limit", "quickRestart");
      }
    }
  }
}
