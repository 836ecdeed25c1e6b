package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallerIdTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.7,",
    "::1,",
    "::, ::/64",
    "2001:db8:0:1::7, 2001:db8:0:1::/64",
    "2001:db8:0:1:ffff:ffff:ffff:ffff, 2001:db8:0:1::/64",
    "2001:db8::1:0:0:1, 2001:db8::/64",
    "2001:db8:0:1::/64,",
    "browser-origin:https://evil.example, browser-origin:*",
    "browser-origin:null, browser-origin:*",
    "browser-origin:*,",
    "unknown,",
  })
  void readsWhatItPrintsAndKnowsItsFamily(String name, String familyName) {
    CallerId id = CallerId.parse(name);
    CallerId family = familyName == null ? null : CallerId.parse(familyName);
    Caller caller = new Caller();
    caller.set(id);

    assertThat(id).hasToString(name);
    assertThat(id.family()).isEqualTo(family).isNotEqualTo(id);
    assertThat(new CallerId(caller.high(), caller.low(), caller.origin())).hasToString(name);
    assertThat(caller.resettable()).isEqualTo(!name.equals("unknown"));
    assertThat(caller.isIn(Group.FAMILY)).isEqualTo(family != null);
    if (family != null) {
      assertThat(new CallerId(caller.highOf(Group.FAMILY), caller.lowOf(Group.FAMILY), null))
          .isEqualTo(family)
          .hasToString(familyName);
    }
  }

  @Test
  void aNetworkThatBeginsAtTheNat64PrefixIsReadAsItIsPrinted() {
    for (String name :
        List.of("64:ff9b::/48", "64:ff9b::/56", "64:ff9b::/64", "proxy:64:ff9b::/64")) {
      assertThat(CallerId.parse(name)).hasToString(name);
    }
  }

  @Test
  void theGroupsOfAddressesBesideSpecialRangesAreReadAsTheyArePrinted() {
    for (String start : List.of("", "0:ffff", "0:ffff:102", "0:0:0:1", "64:ff9b", "64:ff9b:1")) {
      for (String end : List.of("", "1", "2", "102:304", "ffff:102:304", "1:0:102:304")) {
        for (String length : List.of("", "/24", "/48", "/56", "/64")) {
          ParserChecks.address(start + "::" + end + length);
          ParserChecks.address("proxy:" + start + "::" + end + length);
        }
      }
    }
  }

  @Test
  void readsOtherSpellings() {
    assertThat(CallerId.parse(" [64:FF9B::" + A + "]:80 ")).hasToString(A);
    assertThat(CallerId.parse("2001:DB8::5/64")).hasToString("2001:db8::/64");
    assertThat(CallerId.parse("browser-origin:HTTP://A:80")).hasToString("browser-origin:http://a");
  }

  @Test
  void otherTextIsNoCaller() {
    String zeros = "0".repeat(28);
    assertThat(
            List.of(
                "",
                "localhost",
                "ff00::",
                "x/64",
                A + "/64",
                "2001:db8::/40",
                A + "/48",
                "browser-origin:",
                "browser-origin:typo",
                "browser-origin:#1",
                "browser-origin:#ff00" + zeros,
                "browser-origin:ff01" + zeros))
        .allSatisfy(text -> assertThat(CallerId.parse(text)).isNull());
  }

  @Test
  void anOriginsTextIsOnlyForDisplay() {
    CallerId id = CallerId.parse("browser-origin:https://evil.example");
    CallerId bare = new CallerId(id.high(), id.low(), null);

    assertThat(bare).isEqualTo(id).hasSameHashCodeAs(id);
    assertThat(CallerId.parse(bare.toString())).isEqualTo(id);
    assertThat(new CallerId(id.high(), id.low(), "!\u001b\n \"\\\u007f\u202e~").origin())
        .isEqualTo("!???????~");
  }

  @Test
  void bothHalvesCountInEquality() {
    CallerId id = new CallerId(1, 2, null);
    for (CallerId other : List.of(new CallerId(1, 3, null), new CallerId(2, 2, null))) {
      assertThat(other).isNotEqualTo(id).doesNotHaveSameHashCodeAs(id);
    }
  }

  @Test
  void aCopyKeepsEverythingAndSetKeepsNoPrivilege() {
    Gateway gateway = new Gateway("", false, LOCAL);
    Caller copy = new Caller();
    assertThat(copy.id()).isEqualTo(CallerId.UNKNOWN);

    copy.copyFrom(gateway.resolve(LOCAL, Map.of("Origin", "http://a"), true));
    assertThat(Gateway.describe(copy)).isEqualTo("browser-origin:http://a");
    copy.copyFrom(gateway.resolve(LOCAL, Map.of(), true));
    assertThat(Gateway.describe(copy)).isEqualTo(LOCAL + " local allowed");
    copy.set(copy.id());
    assertThat(Gateway.describe(copy)).isEqualTo(LOCAL);
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, NETWORK",
    "2001:db8:1:200::1, NETWORK",
    "2001:db8:1:200::1, SITE",
    "203.0.113.7, PROXY",
    "2001:db8:1:200::1, PROXY"
  })
  void anOperatorCanNameEachGroupAsItIsPrinted(String member, Group group) {
    CallerId id = CallerId.parse(member).group(group);

    assertThat(CallerId.parse(id.toString())).isEqualTo(id).isNotEqualTo(CallerId.parse(member));
    assertThat(id.isProxy()).isEqualTo(group == Group.PROXY);
  }

  @Test
  void andAnAccountToo() {
    CallerId account = CallerId.account(-2);

    assertThat(CallerId.parse(account.toString())).isEqualTo(account);
  }

  @ParameterizedTest
  @CsvSource({
    "10.255.0.1, 11.0.0.1",
    "127.0.0.2, 128.0.0.1",
    "172.31.0.1, 172.32.0.1",
    "172.16.0.1, 172.15.0.1",
    "192.168.0.1, 192.169.0.1",
    "169.254.0.1, 169.255.0.1",
    "100.127.0.1, 100.128.0.1",
    "100.64.0.1, 100.63.0.1",
    "fd00::1, fe00::1",
    "febf::1, fec0::1",
    "::1, 2001:db8::1",
    "unknown, 203.0.113.7",
    "fd00:1::/64, 2001:db8::/64"
  })
  void tellsPrivateAddressesFromTheirPublicNeighbours(String inside, String outside) {
    assertThat(CallerId.parse(inside).isPublic()).isFalse();
    assertThat(CallerId.parse(outside).isPublic()).isTrue();
  }
}
