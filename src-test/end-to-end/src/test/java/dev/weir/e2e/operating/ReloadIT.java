package dev.weir.e2e.operating;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReloadIT {
  private static final String LOCKOUT =
      "{ kind: 'lockout', maxAttempts: 3, windowMs: 60000, lockoutMs: 300000 }";

  private final Operator operator = new Operator().save(SmallHost.config(""));

  @Test
  void configThatCannotBePutInForceChangesNothing() throws IOException {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()));
        ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      host.ask("lock 203.0.113.7");
      String misspelt = "{ method: 'app.Host#restar', limit: 'restart' }";
      operator.save(SmallHost.config("mode: 'off'", misspelt), host.process, "app.Host#restar");
      operator.save(
          SmallHost.config("mode: 'off', metrics: { port: 0 }, allow: ['nonsense']"),
          host.process,
          "nonsense");
      operator.save(
          SmallHost.config("mode: 'off', metrics: { port: " + taken.getLocalPort() + " }"),
          host.process,
          "cannot listen");

      assertThat(host.ask("login 203.0.113.7 right")).isEqualTo("refused");
      JsonNode status = operator.status();
      assertThat(status.get("mode").asText()).isEqualTo("enforce");
      assertThat(status.get("metricsUrl").isNull()).isTrue();
      assertThat(status.get("reloadProblem").asText()).contains("port " + taken.getLocalPort());
      assertThat(Operator.count(host.process.stderr(), "reload refused")).isEqualTo(3);
    }
  }

  @Test
  void bindingThatFailsOnlyAsItIsWovenIsTakenBack() throws IOException {
    operator.save(SmallHost.config("limits: { own: " + LOCKOUT + " }").replace("'auth'", "'own'"));
    Path classes = Scratch.directory();
    Path classFile = Files.createDirectory(classes.resolve("app")).resolve("Host.class");
    Files.copy(SmallHost.CLASSES.resolve("app/Host.class"), classFile);
    try (SmallHost host = new SmallHost(operator.protect(Jvm.mainClass("app.Host", classes)))) {
      host.ask("lock 203.0.113.7");
      // Now nothing can be checked beforehand, as with a class that a host generates.
      Files.delete(classFile);
      String misspelt = "{ method: 'app.Host#restar', limit: 'restart' }";
      String renamed =
          SmallHost.config("mode: 'off', limits: { logins: " + LOCKOUT + " }", misspelt)
              .replace("limit: 'auth'", "limit: 'logins'");
      operator.save(renamed, host.process, "reload refused");

      assertThat(host.process.stderr()).contains("ERROR failed restart: app.Host#restar");
      assertThat(host.ask("login 203.0.113.7 right")).isEqualTo("refused");
      assertThat(operator.status().get("bindings").findValuesAsText("state"))
          .containsExactly("woven");
    }
  }

  @Test
  void misspeltClassIsAGapAndCannotReplaceAWovenGate() {
    String second =
        "{ method: 'app.Host#attempt', limit: 'auth', address: '$0', wrong: 'result == null' }";
    String remembering = "{ method: 'app.Hots#run', remember: { verb: '$0' } }";
    String unguarded = "{ method: 'app.Hots#restart', limit: 'restart' }";
    operator.save(SmallHost.config("", second, remembering, unguarded));
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      String misspelt = second.replace("Host", "Hots");
      operator.save(SmallHost.config("", misspelt), host.process, "reload refused");
      assertThat(host.process.stderr()).contains("the woven app.Host#attempt", "optional: true");
      assertThat(operator.status().get("gaps"))
          .satisfiesExactly(
              gap -> assertThat(gap.asText()).startsWith("binding app.Hots#run"),
              gap -> assertThat(gap.asText()).startsWith("limit restart"));

      String optional = misspelt.replace(" }", ", optional: true }");
      operator.save(SmallHost.config("", optional), host.process, "reloaded");
      assertThat(operator.status().get("gaps")).isEmpty();
    }
  }

  @Test
  void logAndMetricsFollowTheFile() throws IOException {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      operator.save(SmallHost.config("metrics: { port: 0 }"));
      int port = host.metricsPort();
      operator.save(
          SmallHost.config("metrics: { port: " + port + " }"), host.process, "metrics at");
      assertThat(Http.at(port).get("/metrics").body()).contains("weir_reloads_total");

      operator.save(SmallHost.config("log: { format: 'json', file: 'logs/weir.log' }"));
      Path log = operator.config.resolveSibling("logs/weir.log");
      Eventually.until("the reload's line", () -> log.toFile().length() > 0);
      assertThat(Ports.isListening(port)).isFalse();
      host.ask("lock 2001:db8::7");
      host.exit();

      assertThat(
              Files.readAllLines(log).stream()
                  .map(Operator::parse)
                  .filter(line -> line.has("event")))
          .singleElement()
          .satisfies(
              line -> {
                assertThat(
                        Stream.of("level", "limit", "scope", "event", "caller")
                            .map(key -> line.get(key).asText()))
                    .containsExactly("WARN", "auth", "shared-secret", "lockout", "2001:db8::7");
                assertThat(line.get("seconds").intValue()).isEqualTo(300);
              });
    }
  }

  @Test
  void environmentNamesTheFileAndOverridesItsModeThroughReloads() {
    Jvm jvm =
        operator
            .own(SmallHost.jvm())
            .agentWithoutArgument()
            .env("WEIR_CONFIG", operator.config.toString());
    try (SmallHost host = new SmallHost(jvm.env("WEIR_MODE", "shadow"))) {
      operator.save(SmallHost.config("mode: 'enforce'"), host.process, "reloaded");
      assertThat(host.loginAfterGuessing("203.0.113.7")).isEqualTo("in");
      assertThat(operator.run("status").out())
          .contains("mode shadow (set by WEIR_MODE)", "203.0.113.7");
    }
  }

  @Test
  void propertyComesBeforeTheEnvironmentAndMustNameAMode() {
    Exit exit =
        operator
            .protect(SmallHost.jvm())
            .env("WEIR_MODE", "off")
            .options("-Dweir.mode=shadwo")
            .run();
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.output()).startsWith("weir: -Dweir.mode: ").contains("shadow").hasLineCount(1);
  }

  @Test
  @Tag("long")
  void gapThatAReloadBringsIsLoggedAfterAMinute() {
    try (SmallHost host = new SmallHost(operator.protect(SmallHost.jvm()))) {
      operator.save(SmallHost.config("presets: ['tomcat']"));
      host.process.awaitOutput("preset tomcat has no woven binding");
      assertThat(operator.status().get("uptimeMs").asLong()).isGreaterThan(60_000);
    }
  }
}
