package dev.weir.presets.spring;

import dev.weir.presets.TiersContract;
import java.io.IOException;
import org.junit.jupiter.api.Nested;

class TiersExampleIT {
  @Nested
  class Servlet extends TiersContract {
    Servlet() throws IOException {
      super(Boot.SERVLET_BOOT3.forwarding("none"));
    }

    @Override
    protected String secondPage() {
      return "/bearer/missing";
    }
  }

  @Nested
  class Gateway extends TiersContract {
    Gateway() throws IOException {
      super(Boot.GATEWAY_BOOT3.forwarding("none"));
    }
  }
}
