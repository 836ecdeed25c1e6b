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
import org.junit.jupiter.api.Test;

class TomcatIT extends PresetContract implements FormContract {
  @Override
  protected String preset() {
    return "tomcat";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("tomcat").args("--remote-ip-valve");
  }

  @Override
  protected List<Route> routes() {
    return List.of(
        BASIC, form(), FormRoute.ofContainer("/custom"), Route.programmatic("/api-login"));
  }

  @Override
  public FormRoute form() {
    return FormRoute.ofContainer("/form");
  }

  @Test
  void rightPasswordWithoutASessionIsNoGuess() {
    Http client = app().newClient();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      String login = "j_username=alice&j_password=alice-password";
      assertThat(client.postForm(form().action(), login).status()).isEqualTo(408);
    }
  }
}
