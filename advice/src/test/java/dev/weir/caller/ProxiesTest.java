package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProxiesTest {
  private final Gateway gateway = Gateway.trusting("10.0.0.0/8," + LOCAL);

  private String forwarded(Object header) {
    return gateway.login(PROXY, Map.of(XFF, header));
  }

  @Test
  void aClientCannotPickItsKey() {
    assertThat(forwarded(B + ", " + A)).isEqualTo(A);
    assertThat(forwarded(B + "," + A + ":443,\t10.1.1.1 , [::ffff:10.2.2.2]:1")).isEqualTo(A);
    assertThat(gateway.login("192.0.2.1", Map.of(XFF, B + ", " + A))).isEqualTo("192.0.2.1");
  }

  @Test
  void linesAreJoinedWhateverHoldsThem() {
    List<String> lines = List.of("junk", B, A + ", 10.1.1.1", "10.2.2.2");
    List<Object> containers =
        List.of(
            lines,
            lines.toArray(String[]::new),
            new LinkedList<>(lines),
            new ArrayDeque<>(lines),
            Collections.enumeration(lines),
            Optional.of(lines),
            Optional.of(A),
            new Object[] {new StringBuilder(A), null},
            Collections.nCopies(100, A));

    assertThat(containers).allSatisfy(header -> assertThat(forwarded(header)).isEqualTo(A));
  }

  @Test
  void anUnreadableHopMakesThePeerTheClient() {
    for (String hop : List.of("x.invalid", "localhost", "", "999.1.1.1", "unknown", "x/" + A)) {
      assertThat(forwarded(hop)).isEqualTo(PROXY);
      assertThat(forwarded(B + "," + hop + ", 10.1.1.1")).isEqualTo(PROXY);
      assertThat(forwarded(List.of(B, hop, "10.1.1.1"))).isEqualTo(PROXY);
      assertThat(gateway.login(LOCAL, Map.of(XFF, hop))).isEqualTo(LOCAL);
    }
    assertThat(gateway.warnings).isEmpty();
  }

  @Test
  void inAChainOfOnlyProxiesTheLeftmostIsTheClientAndCountsWithThePeer() {
    assertThat(forwarded("10.1.1.1, 10.2.2.2")).isEqualTo("10.1.1.1 via " + PROXY);
    assertThat(forwarded(List.of("10.1.1.1", "10.2.2.2"))).isEqualTo("10.1.1.1 via " + PROXY);
  }

  @Test
  void aHopMayHave128Characters() {
    assertThat(forwarded(B + "," + " ".repeat(128 - A.length()) + A)).isEqualTo(A);
    assertThat(forwarded(B + "," + " ".repeat(129 - A.length()) + A)).isEqualTo(PROXY);
    assertThat(forwarded("x".repeat(65_536) + "," + A)).isEqualTo(A);
  }

  @Test
  void past64TrustedHopsThePeerIsTheClientWithOneWarning() {
    String full = A + ",10.1.1.1".repeat(64);
    assertThat(forwarded(full)).isEqualTo(A);
    assertThat(forwarded(List.of(A + ",10.1.1.1".repeat(63), "10.1.1.1"))).isEqualTo(A);
    assertThat(forwarded(List.of(B + ",10.1.1.1".repeat(65), B))).isEqualTo(B);
    assertThat(gateway.warnings).isEmpty();

    assertThat(forwarded(full + ",10.1.1.1")).isEqualTo(PROXY);
    assertThat(gateway.warnings).hasSize(1);
    assertThat(forwarded(List.of(full, "10.1.1.1"))).isEqualTo(PROXY);
    assertThat(forwarded(Collections.nCopies(1000, "10.1.1.1"))).isEqualTo(PROXY);
    assertThat(gateway.warnings).singleElement().asString().contains(PROXY, "more than 64");
  }

  @Test
  void realIpIsOnlyAFallbackAndOnlyWhenEnabled() {
    Gateway enabled = new Gateway(PROXY, true, "");

    assertThat(gateway.login(PROXY, Map.of("X-Real-IP", A))).isEqualTo(PROXY);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", A))).isEqualTo(A);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", A, XFF, List.of()))).isEqualTo(A);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", A, XFF, B))).isEqualTo(B);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", A, XFF, "junk"))).isEqualTo(PROXY);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", A, XFF, PROXY)))
        .isEqualTo(PROXY + " via " + PROXY);
    assertThat(enabled.login(PROXY, Map.of("X-Real-IP", "junk"))).isEqualTo(PROXY);
    assertThat(enabled.login(B, Map.of("X-Real-IP", A))).isEqualTo(B);
  }

  @Test
  void loopbackIsLocalOnlyWithoutForwardingHeaders() {
    for (Gateway each : List.of(gateway, Gateway.trusting(""))) {
      for (String name :
          List.of(XFF, "Forwarded", "X-Real-IP", "X-Forwarded-Host", "X-Forwarded-Proto")) {
        assertThat(each.login(LOCAL, Map.of(name, ""))).isEqualTo(LOCAL);
        for (Object none :
            List.of(List.of(), new String[0], Optional.empty(), Collections.emptyEnumeration())) {
          assertThat(each.login(LOCAL, Map.of(name, none))).isEqualTo(LOCAL + " local");
        }
      }
      assertThat(each.hook(LOCAL, Map.of())).isEqualTo(LOCAL);
    }
  }

  @Test
  void aClaimToBeLoopbackIsNotLocal() {
    assertThat(forwarded("::1")).isEqualTo("::1");
    assertThat(gateway.login(LOCAL, Map.of(XFF, LOCAL))).isEqualTo(LOCAL + " via " + LOCAL);
  }

  @Test
  void loopbackInsideNat64IsNeitherLocalNorAProxy() {
    String translated = "64:ff9b::" + LOCAL;

    assertThat(gateway.login(LOCAL)).isEqualTo(LOCAL + " local");
    assertThat(gateway.login(translated)).isEqualTo(LOCAL);
    assertThat(gateway.login(translated, Map.of(XFF, A))).isEqualTo(LOCAL);
    assertThat(forwarded(A + "," + translated)).isEqualTo(LOCAL);
    assertThat(forwarded("64:ff9b::" + A + ",64:ff9b::10.1.1.1")).isEqualTo(A);
  }

  @Test
  void aHeaderThatCannotBeReadGivesTheUnknownKey() {
    Iterable<String> recycled =
        () -> {
          throw new IllegalStateException("recycled request");
        };

    assertThat(forwarded(HeaderReader.FAILED)).isEqualTo("unknown");
    assertThat(forwarded(recycled)).isEqualTo("unknown");
    assertThat(gateway.login(LOCAL, Map.of("Forwarded", HeaderReader.FAILED))).isEqualTo("unknown");
    assertThat(gateway.login(LOCAL, Map.of("Origin", HeaderReader.FAILED))).isEqualTo("unknown");
  }
}
