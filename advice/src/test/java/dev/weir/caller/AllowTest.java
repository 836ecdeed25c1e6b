package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.B;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.config.ConfigException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowTest {
  private final Gateway everyone = new Gateway(PROXY + "," + LOCAL, false, "0.0.0.0/0,::/0");

  @Test
  void matchesTheClientDirectOrForwarded() {
    Gateway gateway = new Gateway(PROXY, false, "192.0.2.0/24," + A + "," + LOCAL);

    assertThat(gateway.login(A)).isEqualTo(A + " allowed");
    assertThat(gateway.login(B)).isEqualTo(B);
    assertThat(gateway.hook(A, Map.of())).isEqualTo(A + " allowed");
    assertThat(gateway.login(PROXY, Map.of(XFF, A))).isEqualTo(A + " allowed");
    assertThat(gateway.login(PROXY, Map.of(XFF, A + "," + B))).isEqualTo(B);
    assertThat(gateway.login(LOCAL)).isEqualTo(LOCAL + " local allowed");
  }

  @Test
  void matchesADirectLocalRequestFromATrustedAddress() {
    assertThat(everyone.login(LOCAL)).isEqualTo(LOCAL + " local allowed");
    assertThat(everyone.hook(LOCAL, Map.of())).isEqualTo(LOCAL + " allowed");
  }

  @Test
  void neverMatchesAProxyThatStandsInForAClient() {
    assertThat(everyone.login(PROXY)).isEqualTo(PROXY);
    assertThat(everyone.login(PROXY, Map.of(XFF, "junk"))).isEqualTo(PROXY);
    assertThat(everyone.login(PROXY, Map.of(XFF, LOCAL))).isEqualTo(LOCAL + " via " + PROXY);
    assertThat(everyone.hook(LOCAL, Map.of("X-Forwarded-Proto", "https"))).isEqualTo(LOCAL);
    assertThat(everyone.login(B, Map.of(XFF, A))).isEqualTo(B);
  }

  @Test
  void anAddressInBothListsBelongsToTheNarrowerRange() {
    Gateway gateway = new Gateway("10.0.0.0/8", false, "10.0.0.0/8,10.7.0.0/16");

    assertThat(gateway.login(PROXY, Map.of(XFF, "10.7.0.1"))).endsWith(" allowed");
    assertThat(gateway.login(PROXY, Map.of(XFF, "10.8.0.1"))).isEqualTo("10.8.0.1 via " + PROXY);
  }

  @Test
  void tellsWhichLockedKeysAreAllowedClients() {
    assertThat(everyone.resolver.allows(CallerId.parse(A))).isTrue();
    assertThat(new Gateway("", false, B).resolver.allows(CallerId.parse(A))).isFalse();
    for (String key : new String[] {PROXY, LOCAL, "unknown", "browser-origin:null"}) {
      assertThat(everyone.resolver.allows(CallerId.parse(key))).as(key).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.0/24, 192.0.2.0/25",
    "2001:db8:0:1::/64, 2001:db8:0:1::/65",
    "2001:db8:0:100::/56, 2001:db8:0:100::/57",
    "2001:db8:1::/48, 2001:db8:1::/49",
  })
  void aLockedNetworkIsAllowedOnlyIfAllOfItIs(String network, String half) {
    assertThat(new Gateway("", false, network).resolver.allows(CallerId.parse(network))).isTrue();
    assertThat(new Gateway("", false, half).resolver.allows(CallerId.parse(network))).isFalse();
  }

  @Test
  void neverMatchesAClaimToBeLoopbackAnOriginOrTheUnknownKey() {
    assertThat(everyone.login(PROXY, Map.of(XFF, "::1"))).isEqualTo("::1");
    assertThat(everyone.login("64:ff9b::" + LOCAL)).isEqualTo(LOCAL);
    assertThat(everyone.login(LOCAL, Map.of("Origin", "null"))).isEqualTo("browser-origin:null");
    assertThat(everyone.login("junk")).isEqualTo("unknown");
  }

  @ParameterizedTest
  @CsvSource({
    "' 10.0.0.5/8 ', 10.255.255.255, 11.0.0.0",
    "::ffff:10.0.0.0/104, 10.1.1.1, 9.255.255.255",
    "::ffff:0:0/96, 1.2.3.4, ::2",
    "::ffff:0:0/95, ::fffe:0:1, 1.2.3.4",
    "0.0.0.0/0, 255.255.255.255, 2001:db8::1",
    "::/0, 2001:db8::1, 1.2.3.4",
    "[2001:db8::1], 2001:db8::1, 2001:db8::",
    "64:ff9b::1.2.3.4, 1.2.3.4, 1.2.3.5",
  })
  void readsRanges(String range, String inside, String outside) {
    Gateway gateway = new Gateway("", false, range);

    assertThat(gateway.login(inside)).endsWith(" allowed");
    assertThat(gateway.login(outside)).doesNotEndWith(" allowed");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost, host names are never looked up",
    "010.0.0.1, without leading zeros",
    "10.0.0.*, not an IP address",
    "/8, not an IP address",
    "10.0.0.0/33, 0 to 32",
    "10.0.0.0/, 0 to 32",
    "10.0.0.0/255.0.0.0, 0 to 32",
    "::/129, 0 to 128",
    "::/-1, 0 to 128",
    "64:ff9b::/96, Write the IPv4 range",
  })
  void aBadEntryNamesItsPlaceAndTheFix(String entry, String fix) {
    assertThatThrownBy(() -> new Gateway("", false, entry))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("weir.json:3: allow[0]", entry, fix);
    assertThatThrownBy(() -> Gateway.trusting(entry)).isInstanceOf(ConfigException.class);
  }
}
