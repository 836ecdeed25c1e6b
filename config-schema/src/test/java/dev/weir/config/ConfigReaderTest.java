package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.config.LimitConfig.Budget;
import dev.weir.config.LimitConfig.Concurrency;
import dev.weir.config.LimitConfig.Cooldown;
import dev.weir.config.LimitConfig.Lockout;
import dev.weir.config.LimitConfig.Refill;
import java.net.URI;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigReaderTest extends ConfigFixture {
  private static final QuotaConfig TIERS =
      new QuotaConfig(
          null,
          ZoneOffset.UTC,
          Map.of(new Text("NAME", null), 50),
          Map.of(),
          new Value(Value.Kind.CLAIM, "plan"),
          new Text("2", null));
  private static final Per RPC = Per.of(KeyPart.OPERATION, KeyPart.DEVICE, KeyPart.ADDRESS);

  @Test
  void builtInLimitsAreAlwaysThere() {
    WeirConfig config = read("{ bindings: [{ method: 'a.B#c', limit: 'restart' }] }");

    assertThat(config.limits().values())
        .containsExactly(
            new Lockout("auth", Mode.ENFORCE, Traits.LOCKOUT, 65_536, 10, 60_000, 300_000, true),
            new Lockout("hooks", Mode.ENFORCE, Traits.HOOKS, 65_536, 20, 60_000, 60_000, false),
            new Budget(
                "controlPlane",
                Mode.ENFORCE,
                Traits.CONTROL_PLANE,
                65_536,
                30,
                60_000,
                Refill.WINDOW,
                RPC,
                List.of(),
                QuotaConfig.NONE),
            new Budget(
                "acpSessions",
                Mode.ENFORCE,
                Traits.ACP_SESSIONS,
                65_536,
                120,
                10_000,
                Refill.WINDOW,
                Per.of(KeyPart.INSTANCE),
                List.of(),
                QuotaConfig.NONE),
            new Cooldown("restart", Mode.ENFORCE, Traits.COOLDOWN, 30_000));
    assertThat(config.mode()).isEqualTo(Mode.ENFORCE);
    assertThat(config.log()).isEqualTo(LogConfig.DEFAULT);
    assertThat(config.metrics()).isNull();
    assertThat(config.cluster()).isNull();
  }

  @Test
  void readsEveryKey() {
    write("openclaw.json", "{}");
    WeirConfig config = read(resource("every-key.json"));

    assertThat(config.mode()).isEqualTo(Mode.SHADOW);
    assertThat(config.trustedProxies()).extracting(Text::value).containsExactly("10.0.0.5");
    assertThat(config.allowRealIpFallback()).isTrue();
    assertThat(config.allow()).extracting(Text::value).containsExactly("192.0.2.0/24");
    assertThat(config.log())
        .extracting(LogConfig::format, LogConfig::file)
        .containsExactly(LogConfig.Format.JSON, folder.resolve("logs/weir.log"));
    assertThat(config.metrics()).isEqualTo(new MetricsConfig("0.0.0.0", 9464, "0.0.0.0 port 9464"));
    assertThat(config.cluster())
        .isEqualTo(
            new ClusterConfig(
                "rediss-sentinel://One.example:26380,[2001:db8::2]/2#Main",
                List.of(
                    URI.create("rediss://one.example:26380/2"),
                    URI.create("rediss://[2001:db8::2]/2")),
                "Main",
                "prod",
                "REDIS_USER",
                "REDIS_PASSWORD",
                "SENTINEL_PASSWORD"));
  }

  @Test
  void readsEveryKeyOfBuiltInLimits() {
    assertThat(everyLimit())
        .startsWith(
            new Lockout("auth", Mode.SHADOW, Traits.LOCKOUT, 11, 3, 1000, 2000, false),
            new Lockout("hooks", Mode.OFF, Traits.HOOKS, 12, 20, 60_000, 60_000, false),
            new Budget(
                "controlPlane",
                Mode.SHADOW,
                Traits.CONTROL_PLANE,
                13,
                30,
                60_000,
                Refill.WINDOW,
                RPC,
                List.of(),
                QuotaConfig.NONE),
            new Budget(
                "acpSessions",
                Mode.OFF,
                Traits.ACP_SESSIONS,
                14,
                120,
                10_000,
                Refill.WINDOW,
                Per.of(KeyPart.INSTANCE),
                List.of(),
                QuotaConfig.NONE),
            new Cooldown("restart", Mode.SHADOW, Traits.COOLDOWN, 30_000));
  }

  private Collection<LimitConfig> everyLimit() {
    write("openclaw.json", "{}");
    return read(resource("every-key.json")).limits().values();
  }

  @Test
  void readsEveryKeyOfOwnLimits() {
    assertThat(everyLimit().stream().skip(LimitConfig.BUILT_IN.size()))
        .containsExactly(
            new Lockout("pins", Mode.SHADOW, Traits.LOCKOUT, 15, 4, 3000, 4000, false),
            new Budget(
                "exports",
                Mode.OFF,
                Traits.KEYED,
                16,
                5,
                5000,
                Refill.WINDOW,
                Per.of(KeyPart.DEVICE, KeyPart.INSTANCE),
                List.of(),
                QuotaConfig.NONE),
            new Budget(
                "plans",
                Mode.ENFORCE,
                Traits.KEYED,
                17,
                5,
                QuotaConfig.Window.DAY.longestMs,
                Refill.WINDOW,
                Per.of(KeyPart.TENANT),
                List.of(),
                new QuotaConfig(
                    QuotaConfig.Window.DAY,
                    ZoneId.of("Europe/Paris"),
                    Map.of(new Text("NAME", null), 50),
                    Map.of(new Text("KEY", null), 500),
                    null,
                    null)),
            new Budget(
                "api",
                Mode.ENFORCE,
                Traits.KEYED,
                65_536,
                6,
                7000,
                Refill.STEADY,
                new Per(Set.of(KeyPart.USER), List.of(new Value(Value.Kind.HEADER, "X-Api-Key"))),
                List.of(new Route(false, null, List.of("api", "**"))),
                QuotaConfig.NONE),
            new Budget(
                "tiers",
                Mode.ENFORCE,
                Traits.KEYED,
                65_536,
                1,
                1,
                Refill.WINDOW,
                Per.of(KeyPart.NETWORK),
                List.of(new Route(false, null, List.of("**"))),
                TIERS),
            new Concurrency(
                "uploads",
                Mode.SHADOW,
                Traits.KEYED,
                2,
                Per.of(KeyPart.ADDRESS),
                List.of(new Route(false, "PUT", List.of("files", "*")))),
            new Cooldown("reindex", Mode.SHADOW, Traits.COOLDOWN, 6000));
  }

  @Test
  void movingLinesChangesNothing() {
    write("openclaw.json", "{}");
    String text = resource("every-key.json");
    assertThat(read("// a new comment\n" + text)).isEqualTo(read(text));
  }

  @Test
  void aTildeIsTheHomeFolder() {
    assertThat(readKeys("log: { file: '~/weir.log' }").log().file())
        .isEqualTo(Path.of(System.getProperty("user.home"), "weir.log"));
  }

  @Test
  void aFaultHasFileLineKeyAndFix() {
    assertThat(fault("{\n  mode: 'off',\n  gateway: { auth: { rateLimit: { lockoutMS: 1 } } },\n}"))
        .startsWith(
            "weir.json:3: gateway.auth.rateLimit.lockoutMS: unknown key \"lockoutMS\"."
                + " Did you mean \"lockoutMs\"?");
  }

  @Test
  void aDuplicateKeyNamesBothLines() {
    assertThat(fault("{\n  mode: 'off',\n\n  'mode': 'shadow' }"))
        .isEqualTo("weir.json:4: mode: duplicate key, on lines 2 and 4. Keep one of them.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{ mode: 'shadow', presets: [], bindings: [] }"})
  void aFileThatLimitsNothingIsAFault(String text) {
    assertThat(fault(text)).startsWith("weir.json:1: there is no preset and no binding");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "-1",
        "1.5",
        "100001",
        "'10'",
        "10.000",
        "NaN",
        "Infinity",
        "1e999999999",
        "1e-999999999",
        "null"
      })
  void numbersAreWholePositiveAndCapped(String number) {
    assertThat(faultInKeys("gateway: { auth: { rateLimit: { maxAttempts: " + number + " } } }"))
        .contains("rateLimit.maxAttempts: must be a whole number from 1 to 100000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          limits: { auth: { maxAttempts: 3 } }        | Move this key to gateway.auth.rateLimit
          trustedProxies: []                          | Move it to gateway.
          gateway: { rateLimit: {} }                  | Move it to gateway.auth.
          gateway: { auth: { exemptLoopback: false }} | Move it to gateway.auth.rateLimit.
          gateway: {}, gateway: {}                    | Merge them into one
          limits: { hooks: { maxAttempts: 3 } }       | declare a limit of your own
          limits: { hooks: { maxentries: 3 } }        | Did you mean "maxEntries"?
          limits: { restart: { maxEntries: 3 } }      | takes only mode here
          limits: { Hooks: { mode: 'off' } }          | Did you mean "hooks"?
          limits: { 'a b': { kind: 'lockout' } }      | "a b" cannot be a name
          limits: { x: { kind: 'budgte' } }           | Did you mean "budget"?
          limits: { x: { kind: 'budget' } }           | limits.x: "maxCalls" is missing
          limits: { x: { kind: 'cooldown', per: [] }} | limits.x.per: unknown key
          presets: ['tomact']                         | presets[0]: unknown preset "tomact". Did you mean "tomcat"?
          presets: ['auto']                           | "auto" stands for the whole list
          presets: 'tomact'                           | presets: unknown preset "tomact". Did you mean "tomcat"?
          allow: [' ']                                | allow[0]: the string is empty
          imports: ['java.util.*']                    | Import each class by its full name
          imports: ['a.List', 'b.List']               | same simple name as a.List
          metrics: {}                                 | "port" is missing
          cluster: { url: 'http://h' }                | must start with redis://
          cluster: { url: 'redis://h:99999' }         | redis://HOST[:PORT][/DATABASE]
          cluster: { url: 'redis://a,,b' }            | redis://HOST[:PORT][/DATABASE]
          cluster: { url: 'redis-sentinel://a,b' }    | ends with the primary's name
          cluster: { url: 'redis://a#main' }          | ends with the primary's name
          cluster: { url: 'redis://h', usernameEnv: 'U' } | "passwordEnv" is missing
          """)
  void namesTheCause(String members, String message) {
    assertThat(faultInKeys(members)).contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url: 'redis://user:hunter2@h'",
        "url: 'redis://:hunter2 /#@h'",
        "url: 'redis://h?password=hunter2'",
        "url: 'redis://user:hunter2'",
        "url: 'redis://h/hunter2 x'",
        "url: 'redis://h', password: 'hunter2'",
        "url: 'redis://h', passwordEnv: 'hunter2!'"
      })
  void clusterCredentialsAreRefusedUnseen(String members) {
    assertThat(faultInKeys("cluster: { " + members + " }"))
        .startsWith("weir.json:1: cluster.")
        .doesNotContain("hunter2");
  }

  @Test
  void parsesAModeFromTheEnvironment() {
    assertThat(Mode.parse(" Shadow\n")).isEqualTo(Mode.SHADOW);
    assertThatThrownBy(() -> Mode.parse("enforced"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("Did you mean \"enforce\"?");
  }

  @Test
  void aLoginCanNameALockoutWithCapitalLetters() {
    WeirConfig config =
        readKeys(
            """
            limits: { staff: { kind: 'lockout' }, Staff: { kind: 'lockout' } },
            logins: [{ route: '/admin', right: 200, limit: 'Staff' }]
            """);

    assertThat(config.logins().get(0).limit()).isEqualTo("Staff");
  }
}
