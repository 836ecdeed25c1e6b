package dev.weir.presets.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Project;
import dev.weir.presets.Nginx;
import dev.weir.presets.StockApplication;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RouteBudgetExampleIT {
  private static final int BUDGET = 5;
  private static final String LIMITED = "/reports/daily";

  @AutoClose
  private final StockApplication app =
      StockApplication.start(
          Boot.GATEWAY_BOOT4
              .forwarding("framework")
              .agentConfig(Project.file("examples/spring-cloud-gateway-budget.json")));

  @Test
  void eachClientHasItsOwnBudgetOnThatRouteAlone() {
    Http client = app.newClient();
    spend(client, LIMITED, BUDGET);

    Reply refusal = client.get("/reports/weekly");
    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("Retry-After")).asInt().isBetween(1, 60);
    spend(client, "/news/today", BUDGET + 1);
    spend(app.newClient(), LIMITED, BUDGET);
  }

  @Test
  void parallelRequestsGetExactlyTheBudget() {
    Http client = app.newClient();
    var replies = Stream.generate(() -> client.sendAsync("GET", LIMITED, "")).limit(100).toList();

    assertThat(replies.stream().map(reply -> reply.join().status()))
        .containsOnly(200, 429)
        .filteredOn(status -> status == 200)
        .hasSize(BUDGET);
  }

  @Test
  void forgedHeaderThroughNginxPicksNoKey() {
    try (Nginx nginx = Nginx.inFrontOf(app.port())) {
      Http client = nginx.clientAt(app.newAddress());
      String victim = app.newAddress();
      spend(client.forwardedFor(victim), LIMITED, BUDGET);

      assertThat(client.forwardedFor(app.newAddress()).get(LIMITED).status()).isEqualTo(429);
      spend(nginx.clientAt(victim), LIMITED, BUDGET);
    }
  }

  private static void spend(Http client, String path, int times) {
    for (int i = 1; i <= times; i++) {
      assertThat(client.get(path).body()).as("body of request %d", i).isEqualTo("public");
    }
  }
}
