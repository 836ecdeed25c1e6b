package dev.weir.caller;

import java.util.HexFormat;

/**
 * Reads an IP address literal, with any brackets, zone, port and surrounding spaces, from a part of
 * a string. The JDK's parser allocates, asks DNS about what it cannot read, and accepts ambiguous
 * forms such as {@code 127.1} and {@code 010.0.0.1}; this one does none of that.
 */
final class AddressParser {
  private static final int UNREADABLE = -1;
  private static final int GROUPS = 8;

  private AddressParser() {}

  /** Returns whether the text is an address. If it is not, {@code into} holds nothing of use. */
  static boolean parse(String text, int from, int to, Bits into) {
    while (from < to && charAt(text, from, to) <= ' ') {
      from++;
    }
    int end = ipv4(text, from, to, into);
    return end == to || isPortOrBlank(text, end < 0 ? ipv6Host(text, from, to, into) : end, to);
  }

  /** Like the other readers here, returns the index after what it read. */
  private static int ipv4(String text, int at, int to, Bits into) {
    int address = 0;
    for (int octets = 1; ; octets++) {
      int octet = digit(text, at++, to);
      if (octet < 0) {
        return UNREADABLE;
      }
      // A zero ends its octet, so a digit after it is a stray character.
      int next = octet == 0 ? UNREADABLE : digit(text, at, to);
      if (next >= 0) {
        octet = octet * 10 + next;
        next = digit(text, ++at, to);
        if (next >= 0) {
          octet = octet * 10 + next;
          at++;
        }
      }
      if (octet > 255) {
        return UNREADABLE;
      }
      address = address << 8 | octet;
      if (octets == 4) {
        into.setIpv4(address);
        return at;
      } else if (charAt(text, at++, to) != '.') {
        return UNREADABLE;
      }
    }
  }

  private static int ipv6Host(String text, int from, int to, Bits into) {
    boolean bracketed = charAt(text, from, to) == '[';
    int end = ipv6(text, bracketed ? from + 1 : from, to, into);
    if (end < 0) {
      return UNREADABLE;
    }
    if (charAt(text, end, to) == '%') {
      do {
        end++;
      } while (isZoneCharacter(charAt(text, end, to)));
    }
    if (bracketed) {
      return charAt(text, end, to) == ']' ? end + 1 : UNREADABLE;
    }
    return end;
  }

  /** Groups are shifted in from the right; at a "::", those so far move to the far left. */
  private static int ipv6(String text, int at, int to, Bits into) {
    long high = 0;
    long low = 0;
    int groups = 0;
    boolean hasGap = false;
    long headHigh = 0;
    long headLow = 0;
    while (groups < GROUPS) {
      int start = at;
      if (charAt(text, at, to) == ':') {
        start++;
        if (!hasGap && charAt(text, start, to) == ':') {
          hasGap = true;
          at = ++start;
          for (int shifts = groups; shifts < GROUPS; shifts++) {
            high = high << 16 | low >>> 48;
            low <<= 16;
          }
          headHigh = high;
          headLow = low;
          high = 0;
          low = 0;
        } else if (groups == 0) {
          return UNREADABLE;
        }
      }
      int end = start;
      int group = 0;
      for (int digit = hex(text, end, to); digit >= 0; digit = hex(text, ++end, to)) {
        group = group << 4 | digit;
      }
      if (charAt(text, end, to) == '.') {
        at = ipv4(text, start, to, into);
        high = high << 32 | low >>> 32;
        low = low << 32 | (into.low & 0xffff_ffffL);
        groups += 2;
        break;
      } else if (end == start || end - start > 4) {
        break;
      }
      high = high << 16 | low >>> 48;
      low = low << 16 | group;
      groups++;
      at = end;
    }
    boolean complete = hasGap ? groups < GROUPS : groups == GROUPS;
    return complete && into.setIpv6(headHigh | high, headLow | low) ? at : UNREADABLE;
  }

  private static boolean isPortOrBlank(String text, int at, int to) {
    if (at < 0) {
      return false;
    }
    if (charAt(text, at, to) == ':' && digit(text, at + 1, to) >= 0) {
      do {
        at++;
      } while (digit(text, at, to) >= 0);
    }
    while (at < to && charAt(text, at, to) <= ' ') {
      at++;
    }
    return at == to;
  }

  private static boolean isZoneCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-';
  }

  private static int hex(String text, int at, int to) {
    // HexFormat has a table, where a test for digit or letter would be an unpredictable branch.
    char c = charAt(text, at, to);
    return HexFormat.isHexDigit(c) ? HexFormat.fromHexDigit(c) : UNREADABLE;
  }

  private static int digit(String text, int at, int to) {
    char digit = (char) (charAt(text, at, to) - '0');
    return digit <= 9 ? digit : UNREADABLE;
  }

  private static char charAt(String text, int at, int to) {
    return at < to ? text.charAt(at) : ' ';
  }
}
