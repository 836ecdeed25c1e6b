package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.LimitConfig.Lockout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayFileTest extends ConfigFixture {
  private static final String NAMED = "gatewayConfig: 'openclaw.json'";
  private static final String OPENCLAW =
      """
      // All that JSON5 allows
      {
        $meta: { größe: 0xFF, \\u0061b: [+1, .5, 5., -.5, 5.e3, -0x1f, +Infinity, -Infinity, -NaN] },
        agents: { $include: './agents.json5' }, twice: 1, twice: 2,
        prompt: 'it\\'s "long" \\
      and goes on // \\x41\\v\\0\\d “here”', /* a comment
        with 'a quote */
        gateway: {
          port: 18789,
          trustedProxies: ['10.0.0.\\x35', "10.1.\\
      0.0/16"],
          allowRealIpFallback: true,
          auth: { token: "hunter2", rateLimit: { maxAttempts: 0x10, windowMs: +3e4, lockoutMs: 9000. } },
        },
      }
      """;

  @Test
  void readsItsKeysFromRealJson5() {
    write("openclaw.json", OPENCLAW);
    WeirConfig config = readKeys(NAMED);

    assertThat(config.trustedProxies())
        .extracting(Text::value)
        .containsExactly("10.0.0.5", "10.1.0.0/16");
    assertThat(config.trustedProxies().get(0).at())
        .hasToString(folder.resolve("openclaw.json") + ":10: gateway.trustedProxies[0]");
    assertThat(config.allowRealIpFallback()).isTrue();
    assertThat(config.limits().get("auth"))
        .isEqualTo(
            new Lockout("auth", Mode.ENFORCE, Traits.LOCKOUT, 65_536, 16, 30_000, 9000, true));
    assertThat(config.toString()).doesNotContain("hunter2");
  }

  @Test
  void weirsOwnFileWinsKeyByKey() {
    write("openclaw.json", OPENCLAW);
    WeirConfig config =
        readKeys(NAMED + ", gateway: { trustedProxies: [], auth: { rateLimit: { windowMs: 7 } } }");

    assertThat(config.trustedProxies()).isEmpty();
    assertThat(config.allowRealIpFallback()).isTrue();
    assertThat(config.limits().get("auth"))
        .isEqualTo(new Lockout("auth", Mode.ENFORCE, Traits.LOCKOUT, 65_536, 16, 7, 9000, true));
  }

  @Test
  void includedFilesMergeInOrderAndThenTheKeysBesideThem() throws IOException {
    Files.createDirectory(folder.resolve("parts"));
    write(
        "openclaw.json",
        "{ $include: ['parts/a.json5', 'parts/b.json5'],"
            + " gateway: { trustedProxies: ['10.0.0.3'], auth: { rateLimit: { windowMs: 3 } } } }");
    write(
        "parts/a.json5",
        "{ agents: { $include: 'absent' }, gateway: { trustedProxies: { $include: 'list.json5' },"
            + " auth: { token: { $include: 'absent' }, rateLimit: { maxAttempts: 1, windowMs: 1 } } } }");
    write("parts/list.json5", "\n['10.0.0.1', { $include: '../one.json5' }]");
    write("one.json5", "'10.0.0.2'");
    write("parts/b.json5", "{ gateway: { auth: { rateLimit: { $include: 'rule.json5' } } } }");
    write("parts/rule.json5", "{ maxAttempts: 2, lockoutMs: { $include: 'time.json5' } }");
    write("parts/time.json5", "9");
    WeirConfig config = readKeys(NAMED);

    assertThat(config.trustedProxies())
        .extracting(Text::value)
        .containsExactly("10.0.0.1", "10.0.0.2", "10.0.0.3");
    assertThat(config.trustedProxies().get(0).at().toString()).contains("list.json5:2");
    assertThat(config.limits().get("auth"))
        .isEqualTo(new Lockout("auth", Mode.ENFORCE, Traits.LOCKOUT, 65_536, 2, 3, 9, true));
  }

  @Test
  void aFaultInAnIncludedFileNamesThatFileAndNoSecret() {
    write("openclaw.json", "{ gateway: { $include: 'a.json', port: 1 } }");
    write("a.json", "{\n auth: { token: hunter2 } }");
    assertThat(faultInKeys(NAMED)).startsWith("a.json:2: ").doesNotContain("hunter2");
    write("a.json", "'hunter2'");
    assertThat(faultInKeys(NAMED)).contains("must be an object").doesNotContain("hunter2");
    write("a.json", "{ auth: {}, auth: {} }");
    assertThat(faultInKeys(NAMED)).startsWith("a.json:1: auth: duplicate key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          gateway: { auth: { $include: ['a.json'] } }        | gateway.auth.$include[0]: cannot read a.json
          $include: 'openclaw.json'                          | $include: includes nest more than 10 deep
          gateway: { $include: 7 }                           | gateway.$include: must be a string
          gateway: { auth: { rateLimit: { window: 1 } } }    | gateway.auth.rateLimit.window: unknown key
          gateway: { trustedproxies: [] }                    | gateway.trustedproxies: Weir would not read this key
          gateway: {}, gateway: {}                           | gateway: duplicate key
          gateway: { auth: 'hunter2' }                       | gateway.auth: must be an object
          token: hunter2                                     | a value is a bare word
          """)
  void missesNoSettingSilently(String members, String message) {
    write("openclaw.json", "{ " + members + " }");
    assertThat(faultInKeys(NAMED))
        .startsWith("openclaw.json:1: " + message)
        .doesNotContain("hunter2");
  }

  @Test
  void aMissingFileIsBlamedOnTheKeyThatNamesIt() {
    assertThat(faultInKeys(NAMED))
        .startsWith("weir.json:1: gatewayConfig: cannot read openclaw.json: there is no such file");
  }

  @Test
  void noDamageMakesItPrintASecretOrCrash() {
    String marks = "{}[]:,'\"\\/*\n 0x.-\0";
    Random random = new Random(1);
    int faults = 0;
    for (int round = 0; round < 500; round++) {
      StringBuilder damaged = new StringBuilder(OPENCLAW);
      for (int at :
          new int[] {
            OPENCLAW.indexOf("hunter2") - random.nextInt(9), random.nextInt(OPENCLAW.length() - 2)
          }) {
        damaged.setCharAt(at, marks.charAt(random.nextInt(marks.length())));
      }
      write("openclaw.json", damaged.toString());
      try {
        assertThat(readKeys(NAMED).toString()).doesNotContain("unter2");
      } catch (ConfigException e) {
        assertThat(e).hasMessageNotContaining("unter2").hasNoCause();
        faults++;
      }
    }
    assertThat(faults).isGreaterThan(250);
  }
}
