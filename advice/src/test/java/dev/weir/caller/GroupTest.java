package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The networks and sites in which callers count together. */
class GroupTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, 203.0.113.0/24",
    "2001:db8:1:2ff::1, 2001:db8:1:200::/56",
  })
  void anAddressesNetworkIsWhatStaysWhenAHomesAddressChanges(String address, String network) {
    CallerId id = CallerId.parse(address).group(Group.NETWORK);

    assertThat(AddressRange.of(id)).hasToString(network);
    assertThat(id.mayBePlace()).isTrue();
  }

  @Test
  void anOriginAndTheUnknownCallerAreNetworksOfTheirOwnAndAnAccountHasNone() {
    CallerId origin = CallerId.parse("browser-origin:http://a");

    assertThat(origin.group(Group.NETWORK)).isEqualTo(origin);
    assertThat(CallerId.UNKNOWN.group(Group.NETWORK)).isEqualTo(CallerId.UNKNOWN);
    assertThat(CallerId.account(7).group(Group.NETWORK)).isNull();
  }

  @Test
  void noAddressFamilyOrSiteIsAPlace() {
    CallerId address = CallerId.parse("2001:db8::1");

    assertThat(List.of(address, address.family(), address.group(Group.SITE)))
        .noneMatch(CallerId::mayBePlace);
  }

  @Test
  void anIpv6AddressAndAllItsGroupsHaveOnePrefixAndAnIpv4SiteHasNone() {
    CallerId address = CallerId.parse("2001:db8:1:2ff::1");

    assertThat(List.of(Group.SELF, Group.FAMILY, Group.NETWORK, Group.SITE))
        .map(group -> prefixOf(address.group(group)))
        .containsOnly(0x2001_0db8_0001_0000L);
    assertThat(prefixOf(CallerId.parse(A).group(Group.SITE))).isZero();
  }

  private static long prefixOf(CallerId id) {
    return Group.prefix48(id.high(), id.low());
  }
}
