package dev.weir.caller;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.IPAddress;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SeededInputTest {
  private final Random random = new Random(1);

  @Test
  void addressesReadAndPrintAsTheLibraryDoes() {
    for (int i = 0; i < 500; i++) {
      IPAddress address = address();
      for (String text : spellings(address)) {
        assertThat(CallerId.parse(text)).as(text).hasToString(address.toCanonicalString());
      }
    }
  }

  @Test
  void damagedAddressesReadAsTheLibraryDoes() {
    for (int i = 0; i < 1_000; i++) {
      spellings(address()).forEach(text -> ParserChecks.address(damage(text)));
    }
  }

  @Test
  void rangesHoldWhatTheLibrarysDo() {
    for (int i = 0; i < 1_000; i++) {
      IPAddress base = address();
      int prefix = random.nextInt(base.getBitCount() + 1);
      byte[] near = base.getBytes();
      int bit = Math.min(Math.max(prefix - random.nextInt(2), 0), base.getBitCount() - 1);
      near[bit / 8] ^= (byte) (0x80 >> bit % 8);
      IPAddress other = base.isIPv4() ? new IPv4Address(near) : new IPv6Address(near);
      Bits bits = new Bits(0, 0);
      Peers.read(near, bits);

      assertThat(new AddressRanges(Gateway.texts(base + "/" + prefix)).contains(bits))
          .as("%s in %s/%d", other, base, prefix)
          .isEqualTo(base.toPrefixBlock(prefix).contains(other));
    }
  }

  @Test
  void chainsReadAsThePlainModelDoes() {
    for (int i = 0; i < 1_000; i++) {
      List<String> hops = new ArrayList<>();
      for (int left = random.nextInt(4); left >= 0; left--) {
        String hop = random.nextBoolean() ? "10.1.1.1" : address().toString();
        hops.add(random.nextInt(4) == 0 ? damage(hop) : hop);
      }
      StringBuilder header = new StringBuilder(String.join(", ", hops));
      for (int proxies = random.nextInt(70); proxies > 0; proxies--) {
        header.append(random.nextInt(8) == 0 ? '\n' : ',').append("10.2.2.2");
      }
      ParserChecks.chain(List.of(header.toString().split("\n", -1)));
    }
  }

  @Test
  void damagedOriginsAreSafeKeys() {
    for (int i = 0; i < 300; i++) {
      ParserChecks.origin(damage("https://Evil.example:443/"));
      ParserChecks.origin(damage("http://[2001:db8::1]:8080"));
    }
  }

  /** Half the groups are zero, to give every shape of "::". */
  private IPAddress address() {
    if (random.nextInt(3) == 0) {
      return new IPv4Address(random.nextInt());
    }
    int[] groups = new int[8];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = random.nextBoolean() ? 0 : random.nextInt(0xff00) >> 4 * random.nextInt(4);
    }
    return new IPv6Address(index -> groups[index]);
  }

  private static List<String> spellings(IPAddress address) {
    IPv6Address ipv6 = address.toIPv6();
    return List.of(
        address.toCanonicalString(),
        address.isIPv4() ? address + ":80" : "[" + address + "%eth0]:80",
        ipv6.toCompressedString(),
        ipv6.toFullString(),
        ipv6.toMixedString());
  }

  private String damage(String text) {
    String alphabet = "0159afFgG@`/::..[]%, \t\u001b\u0661";
    int at = random.nextInt(text.length() + 1);
    int cut = Math.min(at + random.nextInt(3), text.length());
    int pick = random.nextInt(alphabet.length());
    String insert = alphabet.substring(pick, pick + random.nextInt(2));
    return text.substring(0, at) + insert + text.substring(cut);
  }
}
