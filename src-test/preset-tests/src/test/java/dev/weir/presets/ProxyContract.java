package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * The part of {@link PresetContract} about who the caller is. Extend it alone to try another of an
 * application's own forwarding settings; it needs only {@code /basic/page}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ProxyContract {
  protected static final Route BASIC = Route.basic("/basic/page");

  private StockApplication app;

  protected abstract String preset();

  /** The config's value for {@code presets}. */
  protected String presets() {
    return "['" + preset() + "']";
  }

  /** A new description of the application's JVM, without the agent. */
  protected abstract Jvm application();

  public final StockApplication app() {
    return app;
  }

  /** Starts the application under the preset, with this as the config's {@code gateway}. */
  protected final StockApplication start(String gateway) {
    String config = "{ presets: " + presets() + ", gateway: " + gateway + " }";
    return StockApplication.start(application().agentConfig(config));
  }

  @BeforeAll
  protected void startBehindProxy() {
    app = start("{ trustedProxies: ['127.0.0.1'] }");
  }

  @AfterAll
  protected void stop() {
    if (app != null) {
      app.close();
      // A failed expression shuts the gate, which could pass for a working lockout.
      assertThat(app.process().stderr())
          .contains("woven")
          .doesNotContain("weir ERROR")
          .doesNotContain("passwords are checked");
    }
  }

  @Test
  protected void directLocalClientIsExempt() {
    BASIC.guess(app.local(), Fresh.user(), MAX_ATTEMPTS - 1);
    BASIC.guess(app.local(), Fresh.user(), MAX_ATTEMPTS - 1);
    BASIC.assertAdmits(app.local(), Fresh.user());
  }

  @Test
  protected void everyForwardedForLineIsRead() {
    String guesser = app.newAddress();
    String victim = Fresh.user();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      BASIC.guess(app.newClient().forwardedFor(guesser).forwardedFor("127.0.0.1"), victim, 1);
    }
    BASIC.assertLocked(app.local().forwardedFor(guesser));
  }

  @Test
  protected void clientsBehindNginxAreToldApart() {
    try (Nginx nginx = Nginx.inFrontOf(app.port())) {
      Http guesser = nginx.clientAt(app.newAddress());
      BASIC.guess(guesser, Fresh.user(), MAX_ATTEMPTS);

      BASIC.assertLocked(guesser);
      BASIC.assertAdmits(nginx.clientAt(app.newAddress()), Fresh.user());
    }
  }

  @Test
  protected void forgedHeaderThroughNginxPicksNoKey() {
    try (Nginx nginx = Nginx.inFrontOf(app.port())) {
      // Some hosts take any private address for a proxy, and then believe the hop to its left.
      Http guesser = nginx.clientAt("10.0.0.7");
      String victim = app.newAddress();
      BASIC.guess(guesser.forwardedFor(victim), Fresh.user(), MAX_ATTEMPTS);

      BASIC.assertLocked(guesser.forwardedFor(app.newAddress()));
      BASIC.assertAdmits(nginx.clientAt(victim), Fresh.user());
    }
  }

  @Test
  protected void forgedLoopbackThroughNginxEarnsNoExemption() {
    try (Nginx nginx = Nginx.inFrontOf(app.port())) {
      Http guesser = nginx.clientAt("10.0.0.8").forwardedFor("127.0.0.1");
      BASIC.guess(guesser, Fresh.user(), MAX_ATTEMPTS);

      BASIC.assertLocked(guesser);
    }
  }
}
