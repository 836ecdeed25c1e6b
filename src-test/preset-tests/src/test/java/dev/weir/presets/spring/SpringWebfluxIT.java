package dev.weir.presets.spring;

import dev.weir.harness.Http;
import dev.weir.presets.Fresh;
import dev.weir.presets.Route;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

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

    @Override
    protected String presets() {
      return "'auto'";
    }

    /** The servlet preset sees that provider too, and must not count it as a login of its own. */
    @Test
    void guessesAtABlockingProviderLeaveItsOwnerServed() {
      Route adapted = Route.basic("/adapted/page");
      Http owner = app().newOffice();
      String user = Fresh.user();
      adapted.assertAdmits(owner, user);

      adapted.guess(app().newOffice(), user, Route.MAX_ATTEMPTS);

      adapted.assertAdmits(owner, user);
    }
  }
}
