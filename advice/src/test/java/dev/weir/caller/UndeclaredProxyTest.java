package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class UndeclaredProxyTest {
  private final Gateway gateway = Gateway.trusting("");

  @Test
  void warnsOnceWithThePeerAndTheSetting() {
    gateway.login(LOCAL, Map.of(XFF, A));
    gateway.login("::1", Map.of(XFF, A));

    assertThat(gateway.warnings)
        .singleElement()
        .asString()
        .contains(LOCAL, "gateway.trustedProxies");
  }

  @Test
  void readsARemotePeersHeadersAtFirstAndThenOnceIn256Calls() {
    for (int i = 0; i <= ProxyWarnings.FIRST_LOOKS; i++) {
      gateway.login(B);
    }
    assertThat(gateway.headersRead).hasSize(5 * (ProxyWarnings.FIRST_LOOKS + 1));
    gateway.headersRead.clear();
    for (int i = 0; i < 255; i++) {
      gateway.login(B, Map.of(XFF, A));
    }
    assertThat(gateway.headersRead).isEmpty();

    gateway.login(B, Map.of(XFF, A));
    assertThat(gateway.warnings).singleElement().asString().contains(B);
    assertThat(gateway.headersRead).containsExactly(XFF);
  }

  @Test
  void requestsThatEachHaveANewCallerAreSampledAsOftenAndStillShowAProxy() {
    for (int i = 0; i < ProxyWarnings.FIRST_LOOKS; i++) {
      gateway.login(B);
    }
    List<String> read = new ArrayList<>();
    HeaderReader forwarded = (request, name) -> read.add(name) ? A : null;

    for (int i = 0; i < 3 * 256; i++) {
      gateway.resolver.resolve(new Caller(), B, forwarded, null, false, false);
    }

    assertThat(read).containsExactly(XFF, XFF, XFF);
    assertThat(gateway.warnings).singleElement().asString().contains(B);
  }

  @Test
  void theWarningStandsAndNamesTheLatestPeerAfterThoseDeclared() {
    Gateway declared = Gateway.trusting("10.0.0.0/8");
    declared.login(A, Map.of(XFF, "192.0.2.1"));
    declared.login(B, Map.of(XFF, "192.0.2.1"));

    assertThat(declared.warnings).hasSize(1);
    assertThat(declared.resolver.warnings())
        .singleElement()
        .asString()
        .endsWith("gateway: { trustedProxies: [\"10.0.0.0/8\", \"" + B + "\"] }");
  }

  @Test
  void aStrayClientsWarningLapsesButAProxysStands() {
    for (Gateway site : List.of(gateway, Gateway.trusting(LOCAL))) {
      Consumer<String> request =
          site == gateway
              ? claim -> site.login(B, claim.isEmpty() ? Map.of() : Map.of(XFF, claim))
              : claim -> site.login(LOCAL, Map.of(XFF, claim.isEmpty() ? B : claim + "," + B));
      for (int i = 0; i < 200; i++) {
        request.accept(i % 10 == 0 ? A : "");
        assertThat(site.resolver.warnings()).hasSize(1);
      }
      for (int i = 0; i < 100; i++) {
        request.accept("");
      }
      assertThat(site.resolver.warnings()).isEmpty();

      request.accept(A);
      assertThat(site.resolver.warnings()).hasSize(1);
      assertThat(site.warnings).hasSize(1);
    }
  }

  @Test
  void aCallerThatSpeaksForAnotherLooksLikeAnEdge() {
    for (Map<String, ?> headers :
        List.of(
            Map.of(XFF, B, "CF-Connecting-IP", A),
            Map.of(XFF, A + ", " + B),
            Map.of(XFF, List.of(A, B)))) {
      Gateway behindEdge = Gateway.trusting(LOCAL);

      assertThat(behindEdge.login(LOCAL, headers)).isEqualTo(B);
      assertThat(behindEdge.resolver.warnings())
          .singleElement()
          .asString()
          .contains("The caller " + B, "[\"" + LOCAL + "\", \"" + B + "\"]");
    }
  }

  @Test
  void aDeclaredEdgeAnOfficesProxyAndJunkDoNot() {
    Gateway behindEdge = Gateway.trusting(LOCAL + "," + B);
    for (Map<String, ?> headers :
        List.of(
            Map.of(XFF, A + "," + B, "CF-Connecting-IP", A),
            Map.of(XFF, "192.168.1.20," + A),
            Map.of(XFF, "junk," + A),
            Map.of(XFF, A, "CF-Connecting-IP", HeaderReader.FAILED))) {
      assertThat(behindEdge.login(LOCAL, headers)).isEqualTo(A);
    }

    assertThat(behindEdge.resolver.warnings()).isEmpty();
  }

  @Test
  void aFailedLookDoesNotChangeTheKey() {
    assertThat(gateway.login(B, Map.of(XFF, HeaderReader.FAILED))).isEqualTo(B);
    assertThat(gateway.headersRead).containsExactly(XFF);
  }

  @Test
  void aBindingWithoutHeadersDoesNotUseUpTheLook() {
    List<String> warnings = new ArrayList<>();
    CallerResolver resolver =
        new CallerResolver(List.of(), false, List.of(), () -> false, warnings::add);
    Caller caller = new Caller();

    resolver.resolve(caller, LOCAL, HeaderReader.NONE, null, true, false);
    assertThat(caller.isDirectLocal()).isTrue();
    resolver.resolve(caller, B, HeaderReader.NONE, null, true, false);
    resolver.resolve(caller, B, (request, name) -> A, null, true, false);
    assertThat(warnings).hasSize(1);
  }

  @Test
  void aBrokenLogDoesNotChangeTheKey() {
    List<String> full = List.of();
    Caller caller = new Caller();

    new CallerResolver(List.of(), false, List.of(), () -> false, full::add)
        .resolve(caller, LOCAL, (request, name) -> name.equals(XFF) ? A : null, null, true, false);

    assertThat(Gateway.describe(caller)).isEqualTo(LOCAL);
  }
}
