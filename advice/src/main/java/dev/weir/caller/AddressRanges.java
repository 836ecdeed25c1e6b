package dev.weir.caller;

import dev.weir.config.ConfigException;
import dev.weir.config.Text;
import java.util.List;

/** A configured list of addresses and CIDR ranges. An IPv6 range holds no IPv4 address. */
final class AddressRanges {
  private final Range[] ranges;

  AddressRanges(List<Text> entries) {
    ranges = new Range[entries.size()];
    for (int i = 0; i < ranges.length; i++) {
      ranges[i] = parse(entries.get(i));
    }
  }

  /** Whether one range holds both addresses, and so all between them. */
  boolean covers(Bits first, Bits last) {
    for (Range range : ranges) {
      if (range.contains(first) && range.contains(last)) {
        return true;
      }
    }
    return false;
  }

  boolean contains(Bits address) {
    for (Range range : ranges) {
      if (range.contains(address)) {
        return true;
      }
    }
    return false;
  }

  /** The prefix length of the narrowest range that holds the address, or -1. */
  int longestPrefix(Bits address) {
    int longest = -1;
    for (Range range : ranges) {
      if (range.contains(address)) {
        longest = Math.max(longest, Long.bitCount(range.highMask) + Long.bitCount(range.lowMask));
      }
    }
    return longest;
  }

  private static Range parse(Text entry) {
    String text = entry.value().strip();
    int slash = text.indexOf('/');
    Bits base = new Bits(0, 0);
    if (!AddressParser.parse(text, 0, slash < 0 ? text.length() : slash, base)) {
      throw problem(
          entry,
          "is not an IP address or CIDR range. Write one like 10.0.0.5, 10.0.0.0/8 or"
              + " 2001:db8::/32, without leading zeros; host names are never looked up");
    }
    if (base.unwrapNat64() && slash >= 0) {
      throw problem(entry, "is a NAT64 range. Write the IPv4 range that it stands for");
    }
    int prefix = 128;
    if (slash >= 0) {
      // Every way to write IPv6 has two colons or more.
      boolean writtenAsIpv4 = text.indexOf(':') == text.lastIndexOf(':');
      int width = writtenAsIpv4 ? 32 : 128;
      prefix = 128 - width + prefixLength(entry, text.substring(slash + 1), width);
    }
    boolean ipv4 = base.isIpv4() && prefix >= 96;
    return new Range(base.high, base.low, mask(prefix), mask(prefix - 64), ipv4);
  }

  private static int prefixLength(Text entry, String digits, int width) {
    for (int length = 0; length <= width; length++) {
      if (digits.equals(Integer.toString(length))) {
        return length;
      }
    }
    throw problem(entry, "has a bad prefix length. After the slash, write 0 to " + width);
  }

  private static long mask(int bits) {
    return bits <= 0 ? 0 : -1L << (64 - Math.min(bits, 64));
  }

  private static ConfigException problem(Text entry, String problem) {
    return new ConfigException(entry.at(), "\"" + entry.value() + "\" " + problem + ".");
  }

  private record Range(long high, long low, long highMask, long lowMask, boolean ipv4) {
    boolean contains(Bits address) {
      return (((address.high ^ high) & highMask) | ((address.low ^ low) & lowMask)) == 0
          && address.isIpv4() == ipv4;
    }
  }
}
