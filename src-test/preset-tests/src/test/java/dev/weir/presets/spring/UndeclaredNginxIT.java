package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.presets.Fresh;
import dev.weir.presets.Nginx;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A stock application with no setting of Weir's, behind an nginx that nobody has declared. */
class UndeclaredNginxIT {
  private static final Route BASIC = Route.basic("/basic/page");

  @Test
  void defaultProxyPassStopsAGuesserAtAdminAndServesEveryoneElse() {
    try (StockApplication app = start();
        Nginx nginx = Nginx.silentlyInFrontOf(app.port())) {
      assertStopsTheGuesserAlone(app, nginx);
    }
  }

  @Test
  void undeclaredForwardedForServesTheAccountsOwnerToo() {
    try (StockApplication app = start();
        Nginx nginx = Nginx.inFrontOf(app.port())) {
      assertStopsTheGuesserAlone(app, nginx);
      BASIC.assertAdmits(nginx.clientAt("198.51.100.7"), "admin");
    }
  }

  private static StockApplication start() {
    return StockApplication.start(Boot.SERVLET_BOOT4.forwarding("none").agentWithoutArgument());
  }

  private static void assertStopsTheGuesserAlone(StockApplication app, Nginx nginx) {
    Http guesser = nginx.clientAt(app.newAddress());
    List<Integer> statuses =
        Stream.generate(() -> BASIC.attempt(guesser, "admin", Fresh.guess()).status())
            .limit(5 * MAX_ATTEMPTS)
            .toList();

    // The account has one allowance for new callers and one for those that have failed.
    assertThat(app.passwordChecks()).isBetween(MAX_ATTEMPTS, MAX_ATTEMPTS + 1);
    assertThat(statuses).containsOnly(401, 429).endsWith(429);
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      Http other = nginx.clientAt(app.newAddress());
      String user = Fresh.user();
      BASIC.guess(other, user, 1);
      BASIC.assertAdmits(other, user);
    }
  }
}
