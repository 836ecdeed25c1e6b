package dev.weir.caller;

import static dev.weir.caller.Gateway.A;
import static dev.weir.caller.Gateway.LOCAL;
import static dev.weir.caller.Gateway.PROXY;
import static dev.weir.caller.Gateway.XFF;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
  private static final String EVIL = "https://evil.example";

  private final Gateway gateway = Gateway.trusting(LOCAL + "," + PROXY);

  private CallerId key(Object origin) {
    return gateway.resolve("::1", Map.of("Origin", origin), true).id();
  }

  @ParameterizedTest
  @CsvSource({
    "' HTTPS://Evil.Example:443/page ', https://evil.example",
    "http://evil.example:080, http://evil.example",
    "http://evil.example:443, http://evil.example:443",
    "ws://a_b.example:80, ws://a_b.example",
    "wss://[::1]:443, wss://[::1]",
    "app://abc:80, app://abc:80",
    "chrome-extension://abc, chrome-extension://abc",
  })
  void normalizes(String header, String normal) {
    assertThat(key(header)).isEqualTo(key(normal)).hasToString("browser-origin:" + normal);
  }

  @Test
  void nullAndUnreadableOriginsShareOneKey() {
    List<Object> headers =
        List.of(
            "null",
            "",
            "evil.example",
            "https://",
            "https://a@b",
            "https://a\u001b[2J",
            "https://a\nb",
            "https://" + "a".repeat(505),
            List.of(EVIL, EVIL));

    assertThat(headers).allSatisfy(h -> assertThat(key(h)).hasToString("browser-origin:null"));
  }

  @Test
  void theKeyIsTheStartOfTheSha256() {
    // printf https://evil.example | sha256sum
    assertThat(key(EVIL)).isEqualTo(new CallerId(0xff01_b36714faa6afL, 0x771365d32a014c39L, null));
  }

  @Test
  void longOriginsKeepTheirOwnKeysButNotTheirText() {
    String stem = "https://" + "a".repeat(503);
    CallerId id = key(stem + "b");

    assertThat(id).isNotEqualTo(key(stem + "c"));
    assertThat(id.origin()).isEqualTo(stem.substring(0, 100));
    assertThat(CallerId.parse(id.toString())).isEqualTo(id).hasToString(id.toString());
  }

  @Test
  void onlyALoopbackClientBecomesItsOrigin() {
    String name = "browser-origin:" + EVIL;

    assertThat(gateway.login(LOCAL, Map.of("Origin", EVIL))).isEqualTo(name);
    assertThat(gateway.login(PROXY, Map.of("Origin", EVIL, XFF, "::1"))).isEqualTo(name);
    assertThat(gateway.login(LOCAL, Map.of("Origin", EVIL, XFF, A))).isEqualTo(A);
    assertThat(gateway.login(A, Map.of("Origin", EVIL))).isEqualTo(A);
    assertThat(gateway.resolve(A, Map.of(), true).origin()).isNull();
    assertThat(gateway.hook(LOCAL, Map.of("Origin", EVIL))).isEqualTo(LOCAL);
  }
}
