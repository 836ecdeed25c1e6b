package dev.weir.caller;

import static org.assertj.core.api.Assertions.assertThat;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What must hold for any input. Seeded tests and the fuzzers both run these. */
final class ParserChecks {
  private static final IPAddressStringParameters STRICT = strict();
  private static final String ZONE = "%[\\p{javaLetterOrDigit}._-]*";
  private static final Pattern BRACKETED =
      Pattern.compile("\\[([^%]*:[^%]*)(?:" + ZONE + ")?](?::[0-9]+)?");
  private static final Pattern ZONED = Pattern.compile("([^%]*:[^%]*)" + ZONE + "(?::[0-9]+)?");
  private static final Pattern WITH_PORT = Pattern.compile("(.*):[0-9]+");

  private ParserChecks() {}

  /** Weir reads the same bits as the IPAddress library, and nothing that the library refuses. */
  static void address(String text) {
    Bits bits = new Bits(0, 0);
    // The digits around the text show up a parser that reads past its bounds.
    boolean readable = AddressParser.parse("1" + text + "1", 1, text.length() + 1, bits);
    CallerId actual = readable ? new CallerId(bits.high, bits.low, null) : null;

    String host = withoutDecoration(text.trim());
    CallerId expected = libraryReading(host);
    Matcher withPort = WITH_PORT.matcher(host);
    if (expected == null && withPort.matches() && host.equals(text.trim())) {
      // A port after bare IPv6 is read only where it cannot be taken for a group.
      boolean optional = withPort.group(1).contains(":");
      expected = optional && !readable ? null : libraryReading(withPort.group(1));
    }
    assertThat(actual).as(text).isEqualTo(expected);

    CallerId named = CallerId.parse(text);
    if (named != null) {
      assertThat(CallerId.parse(named.toString())).as(text).isEqualTo(named);
    }
  }

  /** Reading in place agrees with joining the lines and splitting them at commas. */
  static void chain(List<String> lines) {
    String expected = Gateway.PROXY;
    String[] hops = String.join(",", lines).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && hops.length - i <= 65; i--) {
      if (hops[i].length() > 128
          || !AddressParser.parse(hops[i], 0, hops[i].length(), new Bits(0, 0))) {
        break;
      }
      String hop = CallerId.parse(hops[i]).toString();
      if (!hop.startsWith("10.")) {
        expected = hop;
        break;
      } else if (i == 0 && hops.length <= 64) {
        expected = hop + " via " + Gateway.PROXY;
      }
    }
    assertThat(Gateway.trusting("10.0.0.0/8").login(Gateway.PROXY, Map.of(Gateway.XFF, lines)))
        .as("%s", lines)
        .isEqualTo(expected);
  }

  /** Any origin is a non-exempt key with a safe name, and has the host that {@link URI} sees. */
  static void origin(String header) {
    Caller caller = Gateway.trusting("").resolve("::1", Map.of("Origin", header), true);

    assertThat(Gateway.describe(caller)).matches("browser-origin:[a-z0-9+._~:/#\\[\\]-]{4,133}");
    assertThat(CallerId.parse(caller.id().toString())).isEqualTo(caller.id());
    String host = hostOf(header.trim());
    if (host != null && !caller.origin().equals("null") && caller.origin().length() < 100) {
      assertThat(hostOf(caller.origin())).isEqualTo(host);
    }
  }

  private static String hostOf(String uri) {
    try {
      return new URI(uri.toLowerCase(Locale.ROOT)).getHost();
    } catch (URISyntaxException e) {
      return null;
    }
  }

  private static String withoutDecoration(String text) {
    for (Pattern pattern : List.of(BRACKETED, ZONED)) {
      Matcher matcher = pattern.matcher(text);
      if (matcher.matches()) {
        return matcher.group(1);
      }
    }
    return text;
  }

  private static CallerId libraryReading(String text) {
    IPAddress address =
        text.matches("[0-9a-fA-F:.]+") ? new IPAddressString(text, STRICT).getAddress() : null;
    if (address == null || (address.isIPv6() && address.getBytes()[0] == (byte) 0xff)) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.wrap(address.toIPv6().getBytes());
    return new CallerId(bytes.getLong(), bytes.getLong(), null);
  }

  private static IPAddressStringParameters strict() {
    var builder = new IPAddressStringParameters.Builder();
    builder.allowSingleSegment(false).allow_inet_aton(false);
    builder.setRangeOptions(RangeParameters.NO_RANGE);
    builder.getIPv4AddressParametersBuilder().allowLeadingZeros(false).allowBinary(false);
    var ipv6 = builder.getIPv6AddressParametersBuilder().allowBinary(false);
    ipv6.getEmbeddedIPv4AddressParametersBuilder().allowLeadingZeros(false).allowBinary(false);
    ipv6.allowUnlimitedLeadingZeros(false);
    return builder.toParams();
  }
}
