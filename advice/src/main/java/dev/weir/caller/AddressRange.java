package dev.weir.caller;

import org.jspecify.annotations.Nullable;

/**
 * A CIDR range, or one address. An IPv6 range holds no IPv4 address.
 *
 * @param prefix out of 128 bits, for IPv4 too
 */
public record AddressRange(long high, long low, int prefix) {
  private static final int IPV4_PREFIX = 96;

  public AddressRange {
    high &= mask(prefix);
    low &= mask(prefix - 64);
  }

  /**
   * Reads a range as users write it.
   *
   * @throws IllegalArgumentException with what is wrong with the text, to follow it in a sentence
   */
  public static AddressRange parse(String written) {
    String text = written.strip();
    int slash = text.indexOf('/');
    Bits base = new Bits(0, 0);
    if (!AddressParser.parse(text, 0, slash < 0 ? text.length() : slash, base)) {
      throw new IllegalArgumentException(
          "is not an IP address or CIDR range. Write one like 10.0.0.5, 10.0.0.0/8 or"
              + " 2001:db8::/32, without leading zeros; host names are never looked up");
    }
    if (base.unwrapNat64() && slash >= 0) {
      throw new IllegalArgumentException(
          "is a NAT64 range. Write the IPv4 range that it stands for");
    }
    // Every way to write IPv6 has two colons or more.
    int width = text.indexOf(':') == text.lastIndexOf(':') ? 32 : 128;
    int length = slash < 0 ? width : prefixLength(text.substring(slash + 1), width);
    return new AddressRange(base.high, base.low, 128 - width + length);
  }

  /** Null for text that is no range. */
  public static @Nullable AddressRange tryParse(String text) {
    try {
      return parse(text);
    } catch (IllegalArgumentException other) {
      return null;
    }
  }

  /** The addresses that a key stands for; null if it is no address and no network. */
  public static @Nullable AddressRange of(@Nullable CallerId id) {
    if (id == null) {
      return null;
    }
    long kind = id.high();
    if (Group.isIpv4Network(kind, id.low())) {
      return new AddressRange(0, id.low(), IPV4_PREFIX + 24);
    } else if (kind == Bits.IPV6_FAMILY || kind == Bits.IPV6_NETWORK || kind == Bits.SITE) {
      return new AddressRange(
          id.low(), 0, kind == Bits.SITE ? 48 : kind == Bits.IPV6_NETWORK ? 56 : 64);
    }
    long high = kind == Bits.IPV4_PROXY ? 0 : kind;
    return Bits.isReserved(high) ? null : new AddressRange(high, id.low(), 128);
  }

  private static int prefixLength(String digits, int width) {
    for (int length = 0; length <= width; length++) {
      if (digits.equals(Integer.toString(length))) {
        return length;
      }
    }
    throw new IllegalArgumentException(
        "has a bad prefix length. After the slash, write 0 to " + width);
  }

  private static long mask(int bits) {
    return bits <= 0 ? 0 : -1L << (64 - Math.min(bits, 64));
  }

  public boolean contains(long otherHigh, long otherLow) {
    return (((otherHigh ^ high) & mask(prefix)) | ((otherLow ^ low) & mask(prefix - 64))) == 0
        && Group.isIpv4(otherHigh, otherLow) == Group.isIpv4(high, low)
        && !Bits.isReserved(otherHigh);
  }

  public boolean contains(AddressRange other) {
    return prefix <= other.prefix && contains(other.high, other.low);
  }

  public boolean overlaps(@Nullable AddressRange other) {
    return other != null && (contains(other) || other.contains(this));
  }

  public CallerId first() {
    return new CallerId(high, low, null);
  }

  @Override
  public String toString() {
    int length = Group.isIpv4(high, low) ? prefix - IPV4_PREFIX : prefix;
    return first() + (prefix == 128 ? "" : "/" + length);
  }
}
