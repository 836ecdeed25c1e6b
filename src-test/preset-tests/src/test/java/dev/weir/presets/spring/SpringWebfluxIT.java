package dev.weir.presets.spring;

import org.junit.jupiter.api.Nested;

/** The reactive preset. {@link ForwardingStrategyIT} has the other forwarding strategies. */
class SpringWebfluxIT {
  @Nested
  class Boot3 extends SpringContract {
    Boot3() {
      super(Boot.GATEWAY_BOOT3, "framework");
    }
  }

  @Nested
  class Boot4 extends SpringContract {
    Boot4() {
      super(Boot.GATEWAY_BOOT4, "none");
    }
  }
}
