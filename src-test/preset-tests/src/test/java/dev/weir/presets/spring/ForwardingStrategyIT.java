package dev.weir.presets.spring;

import dev.weir.harness.Jvm;
import dev.weir.presets.ProxyContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/**
 * The pairs of application and {@code server.forward-headers-strategy} that the full contracts
 * leave out. Each costs a JVM, so a pair is long if another line of Boot tries the same mechanism.
 */
class ForwardingStrategyIT {
  @Nested
  class Tomcat4Framework extends Strategy {
    Tomcat4Framework() {
      super(Boot.SERVLET_BOOT4, "framework");
    }
  }

  @Nested
  class JettyNative extends Strategy {
    JettyNative() {
      super(Boot.SERVLET_JETTY, "native");
    }
  }

  @Nested
  class Gateway4Native extends Strategy {
    Gateway4Native() {
      super(Boot.GATEWAY_BOOT4, "native");
    }
  }

  @Nested
  @Tag("long")
  class Tomcat3None extends Strategy {
    Tomcat3None() {
      super(Boot.SERVLET_BOOT3, "none");
    }
  }

  @Nested
  @Tag("long")
  class Tomcat3Framework extends Strategy {
    Tomcat3Framework() {
      super(Boot.SERVLET_BOOT3, "framework");
    }
  }

  @Nested
  @Tag("long")
  class Tomcat4Native extends Strategy {
    Tomcat4Native() {
      super(Boot.SERVLET_BOOT4, "native");
    }
  }

  @Nested
  @Tag("long")
  class JettyFramework extends Strategy {
    JettyFramework() {
      super(Boot.SERVLET_JETTY, "framework");
    }
  }

  @Nested
  @Tag("long")
  class Gateway3None extends Strategy {
    Gateway3None() {
      super(Boot.GATEWAY_BOOT3, "none");
    }
  }

  @Nested
  @Tag("long")
  class Gateway3Native extends Strategy {
    Gateway3Native() {
      super(Boot.GATEWAY_BOOT3, "native");
    }
  }

  @Nested
  @Tag("long")
  class Gateway4Framework extends Strategy {
    Gateway4Framework() {
      super(Boot.GATEWAY_BOOT4, "framework");
    }
  }

  abstract static class Strategy extends ProxyContract {
    private final Boot boot;
    private final String strategy;

    Strategy(Boot boot, String strategy) {
      this.boot = boot;
      this.strategy = strategy;
    }

    @Override
    protected String preset() {
      return boot.preset();
    }

    @Override
    protected Jvm application() {
      return boot.forwarding(strategy);
    }
  }
}
