package dev.weir.e2e.flood.host;

/** Distinct addresses by number, as text. */
final class Addresses {
  private Addresses() {}

  /** From 10.0.0.0/8. */
  static String v4(int number) {
    return "10." + (number >> 16) + "." + (number >> 8 & 255) + "." + (number & 255);
  }

  /** From 2001:db8::/32; a family is a /64. */
  static String v6(int family, int member) {
    return "2001:db8:" + groups(family) + "::" + groups(member + 1);
  }

  /** No flood uses these. */
  static String bystander(int number) {
    return "198.18." + (number >> 8 & 255) + "." + (number & 255);
  }

  private static String groups(int number) {
    return Integer.toHexString(number >>> 16) + ":" + Integer.toHexString(number & 0xffff);
  }
}
