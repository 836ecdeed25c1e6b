package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProbationTest {
  private final Gateway gateway = new Gateway(null, false, A + "," + PROXY);

  @Test
  void aPrivatePeersRightmostHopIsTheCallerAndIsNeverAllowed() {
    for (String peer : List.of(PROXY, LOCAL, "::1", "100.64.0.1", "172.17.0.1", "fd00::1")) {
      assertThat(gateway.guardedLogin(peer, Map.of(XFF, "junk, " + A)))
          .isEqualTo(A + " via " + peer);
    }
    assertThat(gateway.guardedLogin(PROXY, Map.of(XFF, List.of(A, "10.1.1.1"))))
        .isEqualTo("10.1.1.1 via " + PROXY);
  }

  @Test
  void aHopThatClaimsLoopbackIsNotExemptAndItsOriginStillCountsWithThePeer() {
    assertThat(gateway.guardedLogin(LOCAL, Map.of(XFF, LOCAL))).isEqualTo(LOCAL + " via " + LOCAL);
    assertThat(gateway.guardedLogin(PROXY, Map.of(XFF, LOCAL, "Origin", "http://a")))
        .isEqualTo("browser-origin:http://a via " + PROXY);
    assertThat(gateway.guardedLogin(LOCAL, Map.of(XFF, A, "Origin", "http://a")))
        .isEqualTo(A + " via " + LOCAL);
  }

  @Test
  void aPeerThatNamesNoOneStaysTheCaller() {
    assertThat(gateway.guardedLogin(PROXY, Map.of())).isEqualTo(PROXY + " allowed");
    assertThat(gateway.guardedLogin(LOCAL, Map.of())).isEqualTo(LOCAL + " local");
    assertThat(gateway.resolver.warnings()).isEmpty();
    assertThat(gateway.guardedLogin(PROXY, Map.of(XFF, A + ",junk"))).isEqualTo(PROXY);
    assertThat(gateway.guardedLogin(LOCAL, Map.of(XFF, List.of(A, "")))).isEqualTo(LOCAL);
  }

  @Test
  void thereIsNoneForAPublicPeerAnotherBindingOrAFileThatDeclaresProxies() {
    assertThat(gateway.guardedLogin(B, Map.of(XFF, A))).isEqualTo(B);
    assertThat(gateway.guardedLogin("64:ff9b::" + LOCAL, Map.of(XFF, A))).isEqualTo(LOCAL);
    assertThat(gateway.login(PROXY, Map.of(XFF, A))).isEqualTo(PROXY);
    assertThat(Gateway.trusting("").guardedLogin(PROXY, Map.of(XFF, A))).isEqualTo(PROXY);
    assertThat(Gateway.trusting(B).guardedLogin(PROXY, Map.of(XFF, A))).isEqualTo(PROXY);
  }

  @Test
  void oneWarningGivesTheLineThatEndsIt() {
    gateway.guardedLogin(PROXY, Map.of(XFF, A));
    gateway.guardedLogin(PROXY, Map.of(XFF, B));

    assertThat(gateway.warnings)
        .isEqualTo(gateway.resolver.warnings())
        .singleElement()
        .asString()
        .contains("probation", "gateway: { trustedProxies: [\"" + PROXY + "\"] }");
  }

  @Test
  void aLocalProxysClientIsNotLocalAndAGateInsideCountsItWithTheProxyToo() {
    Caller outer = new Caller();
    gateway.resolver.resolve(
        outer, LOCAL, (request, name) -> Map.of(XFF, A).get(name), null, false, true);
    Caller inner = new Caller();

    inner.copyFrom(outer);

    assertThat(Gateway.describe(inner)).isEqualTo(A + " via " + LOCAL);
  }
}
