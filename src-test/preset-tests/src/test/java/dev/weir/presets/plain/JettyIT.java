package dev.weir.presets.plain;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JettyIT extends PresetContract implements FormContract {
  @Override
  protected String preset() {
    return "jetty";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("jetty");
  }

  @Override
  protected List<Route> routes() {
    return List.of(
        BASIC,
        form(),
        Route.basic("/custom/page"),
        Route.programmatic("/api-login"),
        Route.basic("/ee8-basic/page"),
        FormRoute.ofContainer("/ee8-form"),
        Route.programmatic("/ee8-basic/api-login"));
  }

  @Override
  public FormRoute form() {
    return FormRoute.ofContainer("/form");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/basic/greeting", "/ee8-basic/greeting"})
  void publicPageThatAsksForTheUserCountsOnceAndStaysOpen(String page) {
    Http client = app().newClient();
    Http guesser = client.basic("alice", "guess");
    String anonymous = client.get(page).body();
    for (int i = 1; i < MAX_ATTEMPTS; i++) {
      assertThat(guesser.get(page).body()).isEqualTo(anonymous);
    }
    BASIC.assertAdmits(client, "bob");
    assertThat(guesser.get(page).body()).isEqualTo(anonymous);
    BASIC.assertLocked(client);

    Http.Reply locked = client.basic("alice", Route.passwordOf("alice")).get(page);
    assertThat(locked.status()).isEqualTo(200);
    assertThat(locked.body()).isEqualTo(anonymous);
  }
}
