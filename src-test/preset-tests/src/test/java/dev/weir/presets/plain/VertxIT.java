package dev.weir.presets.plain;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.BearerContract;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import java.util.List;
import org.junit.jupiter.api.Test;

class VertxIT extends PresetContract implements FormContract, BearerContract {
  @Override
  protected String preset() {
    return "vertx";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("vertx");
  }

  @Override
  protected List<Route> routes() {
    return List.of(BASIC, form(), Route.basic("/either/page"));
  }

  @Override
  public FormRoute form() {
    return new FormRoute("/form/page", "/form/login", "username", "password");
  }

  @Test
  void chainOfKeysCountsOnlyTokensThatFitNoneAndEachOnce() {
    Http client = app().newClient();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      Route.assertPrivate(client.bearer(VALID).get("/either/page"));
      assertThat(client.bearer(FORGED).get("/either/page").status()).isEqualTo(401);
    }
    Route.assertRefused(client.bearer(VALID).get("/either/page"));
  }
}
