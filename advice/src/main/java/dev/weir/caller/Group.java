package dev.weir.caller;

/**
 * The ways in which callers count together. Each gives the two halves of a group's key from those
 * of a member, without allocating.
 */
public enum Group {
  /** The caller alone. */
  SELF,

  /** Callers that cost nothing to multiply: an IPv6 /64, or all browser origins. */
  FAMILY,
  /** What one customer of a provider has: an IPv4 address, or an IPv6 /64. */
  IPV4_OR_64,
  /** What stays the same when a home's address changes: a /24, a /56, an origin, or no address. */
  NETWORK,
  /** What one organisation has: an IPv4 /24, or an IPv6 /48. */
  SITE,
  /** All clients that this peer forwards for. */
  PROXY;

  /** The high half of a caller that has no such group. No key has it. */
  static final long NONE = -1;

  public long high(long high, long low) {
    boolean ipv4 = isIpv4(high, low);
    boolean reserved = Bits.isReserved(high);
    boolean origin = (high & Bits.KIND_MASK) == Bits.ORIGIN;
    // Not ::1, which is a single machine.
    boolean ipv6 = !ipv4 && !reserved && (high != 0 || low != 1);
    if (this == SELF) {
      return high;
    } else if (this == FAMILY) {
      return ipv6 ? Bits.IPV6_FAMILY : origin ? Bits.ORIGIN_FAMILY : NONE;
    } else if (this == IPV4_OR_64) {
      return ipv6 ? Bits.IPV6_FAMILY : high;
    } else if (this == NETWORK) {
      boolean isItsOwn = origin || high == Bits.UNKNOWN;
      return ipv4 ? Bits.IPV4_NETWORK : !reserved ? Bits.IPV6_NETWORK : isItsOwn ? high : NONE;
    } else if (this == SITE) {
      return ipv4 || ipv6 ? Bits.SITE : NONE;
    }
    return ipv4 ? Bits.IPV4_PROXY : reserved ? NONE : Bits.IPV6_PROXY;
  }

  public long low(long high, long low) {
    long kind = high(high, low);
    if (kind == high) {
      return low;
    } else if (kind == Bits.IPV4_NETWORK || (kind == Bits.SITE && isIpv4(high, low))) {
      return low & -1L << 8;
    } else if (kind == Bits.IPV6_NETWORK) {
      return high & -1L << 8;
    } else if (kind == Bits.SITE) {
      return high & -1L << 16;
    } else if (kind == Bits.IPV6_FAMILY || kind == Bits.IPV6_PROXY) {
      return high;
    }
    return kind == Bits.ORIGIN_FAMILY ? 0 : low;
  }

  /** Whether the key with this high half stands for many callers. */
  public static boolean isGroup(long high) {
    return Bits.isReserved(high) && high >= Bits.ORIGIN_FAMILY;
  }

  static boolean isIpv4(long high, long low) {
    return high == 0 && low >>> 32 == 0xffff;
  }

  static boolean isIpv4Network(long high, long low) {
    return (high == Bits.IPV4_NETWORK || high == Bits.SITE) && isIpv4(0, low);
  }

  /** The /48 of an IPv6 address or of a group of them; zero for any other key. */
  public static long prefix48(long high, long low) {
    boolean group =
        high == Bits.IPV6_FAMILY
            || high == Bits.IPV6_NETWORK
            || (high == Bits.SITE && !isIpv4(0, low));
    return (group ? low : Bits.isReserved(high) ? 0 : high) & -1L << 16;
  }
}
