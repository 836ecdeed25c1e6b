package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PeersTest {
  private final Gateway gateway = Gateway.trusting("");

  @Test
  void everySpellingOfAnIpv4AddressIsOneCaller() throws Exception {
    byte[] bytes = {(byte) 203, 0, 113, 7};
    byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, (byte) 203, 0, 113, 7};
    InetAddress named = InetAddress.getByAddress("client.invalid", bytes);
    InetSocketAddress unresolved = InetSocketAddress.createUnresolved(A, 80);
    List<Object> peers =
        List.of(
            A,
            A + ":443",
            " \t" + A + " ",
            A + ":0 ",
            "/" + A + ":5",
            "tcp://" + A + ":5",
            "http://" + A + "/a/b",
            URI.create("ws://" + A + ":9/"),
            "::ffff:" + A,
            "[::FFFF:cb00:7107]:80",
            "64:ff9b::" + A,
            new StringBuilder(A),
            bytes,
            mapped,
            named,
            named.toString(),
            new InetSocketAddress(named, 5),
            unresolved,
            unresolved.toString(),
            new InetSocketAddress(named, 5).toString(),
            Optional.of(named),
            Inet6Address.getByAddress(null, mapped, 0));

    assertThat(peers).allSatisfy(peer -> assertThat(firstLogin(peer)).isEqualTo(A));
  }

  @Test
  void everySpellingOfAnIpv6AddressIsOneCaller() throws Exception {
    InetAddress address = InetAddress.getByName("2001:db8::a");
    InetAddress scoped = Inet6Address.getByAddress(null, address.getAddress(), 3);
    List<Object> peers =
        List.of(
            "2001:DB8::A",
            "[2001:db8::a]",
            "[2001:db8::a%br-0_a.1]:80",
            "2001:db8::a%eth0",
            "2001:0db8:0:0:0:0:0:000a",
            "2001:db8:0:0:0:0:0:a:8080",
            "2001:db8::0.0.0.10",
            "tcp://[2001:db8::a]:5",
            address,
            address.getAddress(),
            scoped,
            scoped.toString(),
            new InetSocketAddress(scoped, 5),
            new InetSocketAddress(scoped, 5).toString());

    assertThat(peers).allSatisfy(peer -> assertThat(firstLogin(peer)).isEqualTo("2001:db8::a"));
  }

  @Test
  void unreadablePeersShareOneKeyThatNoSuccessResets() throws Exception {
    Object broken =
        new Object() {
          @Override
          public String toString() {
            throw new NoClassDefFoundError("closed");
          }
        };
    List<Object> peers =
        List.of(
            "",
            " ",
            "localhost",
            "localhost:80",
            "x.invalid",
            "999.1.1.1",
            "1.2.3.256",
            "127.1",
            "2130706433",
            "0x7f.0.0.1",
            "127.0.0.01",
            "0127.0.0.1",
            "1.2.3.4.5",
            "1.2.3.4:",
            "1.2.3.4:x",
            "1.2.3.4 5",
            "1.2.3.4/8",
            "\uff11.2.3.4",
            "::1::",
            ":1",
            "1:",
            ":::",
            "[::1",
            "::1]",
            "::g",
            "::12345",
            "1:2:3:4:5:6:7",
            "1:2:3:4:5:6:7:1.2.3.4",
            "::ffff:127.0.0.01",
            "ff02::1",
            "ff00::",
            "ff02:0:0:0:0:0:0:1",
            "localhost/<unresolved>:80",
            "tcp://localhost:5",
            "tcp:///127.0.0.1",
            InetAddress.getByName("ff02::1"),
            new byte[5],
            Optional.empty(),
            42,
            broken,
            InetSocketAddress.createUnresolved("localhost", 80),
            UnixDomainSocketAddress.of("gateway.sock"));

    for (Object peer : peers) {
      gateway.login("127.0.0.1");
      assertThat(gateway.login(peer)).as("peer %d", peers.indexOf(peer)).isEqualTo("unknown");
    }
    Caller caller = gateway.resolve(null, Map.of(), true);
    assertThat(caller.id()).isEqualTo(CallerId.UNKNOWN);
    assertThat(caller.resettable()).isFalse();
    assertThat(caller.isIn(Group.FAMILY)).isFalse();
  }

  @Test
  void onlyLoopbackIsLocal() {
    assertThat(List.of("127.0.0.0", "127.255.255.255", "::1", "::ffff:127.0.0.1"))
        .allSatisfy(peer -> assertThat(gateway.login(peer)).endsWith(" local"));
    assertThat(
            List.of("126.255.255.255", "128.0.0.0", "0.0.0.1", "::", "::2", "1::1", "::127.0.0.1"))
        .allSatisfy(peer -> assertThat(gateway.login(peer)).doesNotContain("local", "unknown"));
  }

  @Test
  void onlyTheWellKnownNat64PrefixIsUnwrapped() {
    assertThat(gateway.login("64:ff9b::1:0:1")).isEqualTo("64:ff9b::1:0:1");
    assertThat(gateway.login("64:ff9b:1::1")).isEqualTo("64:ff9b:1::1");
  }

  @Test
  void anUnreadablePeerBringsOneWarningWithoutItsText() {
    gateway.login("203.0.113.7");
    assertThat(gateway.warnings).isEmpty();

    gateway.login("hunter2");
    gateway.login(null);
    assertThat(gateway.warnings)
        .singleElement()
        .asString()
        .contains("one caller, unknown")
        .doesNotContain("hunter2");
  }

  /** A reused caller would still hold the right answer from the spelling before. */
  private static String firstLogin(Object peer) {
    return Gateway.trusting("").login(peer);
  }
}
