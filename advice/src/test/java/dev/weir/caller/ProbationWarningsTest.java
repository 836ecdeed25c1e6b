package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** What an operator is told of a proxy that the file does not declare. */
class ProbationWarningsTest {
  private final Gateway gateway = new Gateway(null, false, "");

  @Test
  void aStrayClientThatCameFirstDoesNotHideTheProxy() {
    gateway.guardedLogin("10.9.9.9", Map.of(XFF, A));
    gateway.guardedLogin(PROXY, Map.of(XFF, A));

    assertThat(gateway.resolver.warnings()).singleElement().asString().startsWith(PROXY + " sends");
  }

  @Test
  void aClientThatSpeaksForAnotherIsReportedAsAnEdge() {
    gateway.guardedLogin(PROXY, Map.of(XFF, A, "CF-Connecting-IP", B));

    assertThat(gateway.resolver.warnings()).anyMatch(it -> it.contains(A + " may be a CDN's edge"));
  }
}
