package dev.weir.caller;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a key for operators, and reads back whatever it prints. */
final class CallerNames {
  private static final String UNKNOWN = "unknown";
  private static final String ORIGIN = "browser-origin:";
  private static final String ALL_ORIGINS = ORIGIN + "*";
  private static final String PROXY = "proxy:";
  private static final String ACCOUNT = "account#";
  private static final String BROWSER = "browser#";

  /** The groups that are printed as a prefix, by what follows its slash. */
  private static final Map<String, Group> PREFIXES =
      Map.of("64", Group.FAMILY, "56", Group.NETWORK, "24", Group.NETWORK, "48", Group.SITE);

  /** Bounds a table entry's size and a log line's width. */
  private static final int MAX_ORIGIN_TEXT = 100;

  private CallerNames() {}

  static String print(CallerId id) {
    Bits bits = new Bits(id.high(), id.low());
    if (bits.isIpv4()) {
      return ipv4((int) bits.low);
    } else if (bits.isOrigin()) {
      return ORIGIN + origin(id);
    } else if (bits.high == Bits.UNKNOWN) {
      return UNKNOWN;
    } else if (bits.high == Bits.ORIGIN_FAMILY) {
      return ALL_ORIGINS;
    } else if (bits.high == Bits.IPV4_PROXY) {
      return PROXY + ipv4((int) bits.low);
    } else if (bits.high == Bits.IPV6_PROXY) {
      return PROXY + ipv6(bits.low, 0) + "/64";
    } else if (bits.high == Bits.ACCOUNT || bits.high == Bits.BROWSER) {
      return (bits.high == Bits.ACCOUNT ? ACCOUNT : BROWSER) + HexFormat.of().toHexDigits(bits.low);
    }
    AddressRange network = Bits.isReserved(bits.high) ? AddressRange.of(id) : null;
    return network == null ? ipv6(bits.high, bits.low) : network.toString();
  }

  static @Nullable CallerId parse(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    if (name.equals(UNKNOWN)) {
      return CallerId.UNKNOWN;
    } else if (name.equals(ALL_ORIGINS)) {
      return new CallerId(Bits.ORIGIN_FAMILY, 0, null);
    } else if (name.startsWith(ORIGIN)) {
      return parseOrigin(name.substring(ORIGIN.length()));
    } else if (name.matches("(" + ACCOUNT + "|" + BROWSER + ")[0-9a-f]{16}")) {
      long hash = HexFormat.fromHexDigitsToLong(name.substring(name.indexOf('#') + 1));
      return new CallerId(name.startsWith(ACCOUNT) ? Bits.ACCOUNT : Bits.BROWSER, hash, null);
    }
    return name.startsWith(PROXY)
        ? parseProxy(name.substring(PROXY.length()))
        : parseAddressOrPrefix(name);
  }

  /** Cuts the text, and replaces all that a terminal, a log or JSON would not show as it is. */
  static String printable(String origin) {
    char[] chars = origin.substring(0, Math.min(origin.length(), MAX_ORIGIN_TEXT)).toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] <= ' ' || chars[i] > '~' || chars[i] == '"' || chars[i] == '\\') {
        chars[i] = '?';
      }
    }
    return new String(chars);
  }

  private static String ipv4(int bits) {
    return (bits >>> 24) + "." + (bits >> 16 & 255) + "." + (bits >> 8 & 255) + "." + (bits & 255);
  }

  /** RFC 5952: the first longest run of two or more zero groups becomes "::". */
  private static String ipv6(long high, long low) {
    StringBuilder groups = new StringBuilder(":");
    for (int i = 0; i < 8; i++) {
      long half = i < 4 ? high : low;
      groups.append(Long.toHexString(half >>> (48 - 16 * (i % 4)) & 0xffff)).append(':');
    }
    int last = groups.length() - 1;
    for (int zeros = 8; zeros >= 2; zeros--) {
      int start = groups.indexOf(":0".repeat(zeros) + ":");
      if (start >= 0) {
        String before = groups.substring(Math.min(1, start), start);
        return before + "::" + groups.substring(Math.min(start + 2 * zeros + 1, last), last);
      }
    }
    return groups.substring(1, last);
  }

  /** Text that was cut or lost no longer gives the key, so the key's bits follow it. */
  private static String origin(CallerId id) {
    String text = id.origin() == null ? "" : id.origin();
    if (id.equals(Origins.parse(text))) {
      return text;
    }
    HexFormat hex = HexFormat.of();
    return text + "#" + hex.toHexDigits(id.high()) + hex.toHexDigits(id.low());
  }

  private static @Nullable CallerId parseOrigin(String text) {
    int mark = text.lastIndexOf('#');
    String hex = text.substring(mark + 1);
    if (mark < 0 || !hex.matches("[0-9a-f]{32}")) {
      return Origins.parse(text);
    }
    Bits bits =
        new Bits(
            HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
    return bits.isOrigin() ? new CallerId(bits.high, bits.low, text.substring(0, mark)) : null;
  }

  /** A proxy is named by its IPv4 address or by its /64. */
  private static @Nullable CallerId parseProxy(String text) {
    CallerId peer = parseAddress(text.replaceFirst("/64$", ""), text.endsWith("/64"));
    return peer == null ? null : peer.group(Group.PROXY);
  }

  private static @Nullable CallerId parseAddressOrPrefix(String text) {
    int slash = text.lastIndexOf('/');
    Group group = slash < 0 ? null : PREFIXES.get(text.substring(slash + 1));
    if (group == null) {
      return parseAddress(text, /* beginsPrefix= */ false);
    }
    CallerId first = parseAddress(text.substring(0, slash), /* beginsPrefix= */ true);
    CallerId id = first == null ? null : first.group(group);
    return id != null && print(id).endsWith(text.substring(slash)) ? id : null;
  }

  /** The first address of a prefix stays IPv6, even where it would be NAT64's for 0.0.0.0. */
  private static @Nullable CallerId parseAddress(String text, boolean beginsPrefix) {
    Bits bits = new Bits(0, 0);
    if (!Peers.read(text, bits)) {
      return null;
    } else if (!beginsPrefix) {
      bits.unwrapNat64();
    }
    return new CallerId(bits.high, bits.low, null);
  }
}
