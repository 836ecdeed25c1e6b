package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Project;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Files that follow the manual of version 0.1.0. */
@Tag("long")
class ReleasedFilesIT {
  /** RemoteIpValve would take this address for a proxy's, and believe the hop to its left. */
  private static final String GUESSER = "10.0.0.7";

  @Test
  void ownBindingNamesTheCallerByThePresetsRememberedNames() {
    try (StockApplication app = start("webhook.json")) {
      for (int i = 0; i < 20; i++) {
        assertThat(forging(app).post("/hooks/deploy", "").status()).isEqualTo(401);
      }
      assertThat(forging(app).post("/hooks/deploy", "").status()).isEqualTo(429);
      assertThat(app.newClient().post("/hooks/deploy", "").status()).isEqualTo(401);
    }
  }

  @Test
  void copyOfAPresetKeepsItsUnguardedRules() {
    Route basic = Route.basic("/basic/page");
    try (StockApplication app = start("copied-preset.json")) {
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(basic.attempt(forging(app), "alice", "one-guess").status()).isEqualTo(401);
      }
      basic.assertLocked(forging(app));
      basic.assertAdmits(app.newClient(), "alice");
    }
  }

  private static Http forging(StockApplication app) {
    return app.newClient().forwardedFor(GUESSER);
  }

  private static StockApplication start(String file) {
    return StockApplication.start(
        Boot.SERVLET_BOOT3
            .forwarding("native")
            .agentConfig(Project.file("src-test/preset-tests/src/test/resources/0.1.0/" + file)));
  }
}
