package dev.weir.presets.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.presets.BearerContract;
import dev.weir.presets.StockApplication;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The container knows no user here, since Spring Security shows it only in a wrapped request. */
class UserOfBindingIT {
  private static final String CONFIG =
      """
      {
        limits: { pages: { kind: "budget", per: ["user"], maxCalls: 2, windowMs: 3600000 } },
        bindings: [{ method: "com.example.common.Pages#closed", limit: "pages", stack: "servlet",
          user: "http.user", refuse: "http.refuse; return null" }],
      }
      """;

  @Test
  void usersOfOneAddressEachHaveTheirBudgetAtAController() {
    try (StockApplication app =
        StockApplication.start(Boot.SERVLET_BOOT3.forwarding("none").agentConfig(CONFIG))) {
      for (int i = 0; i < 7; i++) {
        String token = BearerContract.signed(BearerContract.KEY, "{\"sub\":\"user" + i + "\"}");
        Http user = app.local().bearer(token);
        assertThat(Stream.generate(() -> user.get("/bearer/page").status()).limit(3))
            .containsExactly(200, 200, 429);
      }
    }
  }
}
