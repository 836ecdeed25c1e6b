package dev.weir.presets.spring;

import java.io.IOException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The reactive preset. {@link ForwardingStrategyIT} has the other forwarding strategies. */
class SpringWebfluxIT {
  @Nested
  class Boot3 extends ReactiveContract {
    Boot3() {
      super(Boot.GATEWAY_BOOT3, "framework");
    }
  }

  @Nested
  class Boot4 extends ReactiveContract {
    Boot4() {
      super(Boot.GATEWAY_BOOT4, "none");
    }
  }

  abstract static class ReactiveContract extends SpringContract {
    ReactiveContract(Boot boot, String strategy) {
      super(boot, strategy);
    }

    /** Takes the 10 s for which an attempt waits for a slot. */
    @Test
    @Tag("long")
    void disconnectingEarnsNoFreeGuess() throws IOException {
      assertDisconnectingEarnsNoFreeGuess();
    }
  }
}
