package dev.weir.caller;

/**
 * The 128 bits of an address or another key. Parsers write into one that they are given, so that
 * they allocate nothing.
 *
 * <p>IPv4 is stored IPv4-mapped. Keys that are no address live in ff00::/8, which is multicast and
 * so never a peer: the top 16 bits give the kind of key.
 */
class Bits {
  static final long UNKNOWN = 0xff00L << 48;

  /** The other 112 bits are the start of the origin's SHA-256. */
  static final long ORIGIN = 0xff01L << 48;

  static final long ORIGIN_FAMILY = 0xff02L << 48;

  /** The low half is the /64 prefix. */
  static final long IPV6_FAMILY = 0xff03L << 48;

  /** The low half of each of these is a prefix, or an IPv4 address's own low half. */
  static final long IPV6_NETWORK = 0xff04L << 48;

  /** An IPv6 /48, or an IPv4 /24 where its failures count together. */
  static final long SITE = 0xff05L << 48;

  static final long IPV4_NETWORK = 0xff06L << 48;
  static final long IPV4_PROXY = 0xff07L << 48;
  static final long IPV6_PROXY = 0xff08L << 48;

  /** The low half is an account's hash. */
  static final long ACCOUNT = 0xff09L << 48;

  /** The low half is the hash of a browser's id. */
  static final long BROWSER = 0xff0aL << 48;

  static final long KIND_MASK = 0xffffL << 48;

  /** The low half of ::ffff:0:0. */
  private static final long IPV4_MAPPED = 0xffffL << 32;

  /** The high half of 64:ff9b::/96. */
  private static final long NAT64 = 0x0064_ff9bL << 32;

  long high;
  long low;

  Bits(long high, long low) {
    this.high = high;
    this.low = low;
  }

  final void set(long high, long low) {
    this.high = high;
    this.low = low;
  }

  final void setIpv4(int address) {
    set(0, IPV4_MAPPED | Integer.toUnsignedLong(address));
  }

  /** Returns false for multicast, which would let a client spell a reserved key. */
  final boolean setIpv6(long high, long low) {
    set(high, low);
    return !isReserved(high);
  }

  /** Turns a NAT64 address into its IPv4 address, and returns whether it was one. */
  final boolean unwrapNat64() {
    if (high != NAT64 || low >>> 32 != 0) {
      return false;
    }
    setIpv4((int) low);
    return true;
  }

  final boolean isIpv4() {
    return Group.isIpv4(high, low);
  }

  final boolean isLoopback() {
    return high == 0 && (low >>> 24 == (IPV4_MAPPED >>> 24 | 127) || low == 1);
  }

  /** 10/8, 172.16/12, 192.168/16, 100.64/10, 169.254/16, fc00::/7, fe80::/10 and loopback. */
  final boolean isPrivate() {
    if (!isIpv4()) {
      return high >>> 57 == 0x7e || high >>> 54 == 0x3fa || isLoopback();
    }
    int address = (int) low;
    return address >>> 24 == 10
        || address >>> 24 == 127
        || address >>> 20 == (172 << 4 | 1)
        || address >>> 16 == (192 << 8 | 168)
        || address >>> 16 == (169 << 8 | 254)
        || address >>> 22 == (100 << 2 | 1);
  }

  final boolean isOrigin() {
    return (high & KIND_MASK) == ORIGIN;
  }

  static boolean isReserved(long high) {
    return high >>> 56 == 0xff;
  }
}
