package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With no file, or with {@code presets: "auto"}, Weir protects whatever it recognises. */
class AutoPresetsIT {
  /** Guesses at its own server for each line of input. An origin ends the loopback exemption. */
  private static final Path SERVER =
      TestSources.of(
              """
              import com.sun.net.httpserver.*;
              import java.net.*;
              import java.net.http.*;
              public class Main {
                public static void main(String[] args) throws Exception {
                  var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
                  server.createContext("/", exchange -> {}).setAuthenticator(new BasicAuthenticator("realm") {
                    public boolean checkCredentials(String user, String password) { return false; }
                  });
                  server.start();
                  System.out.println("ready");
                  var client = HttpClient.newHttpClient();
                  int guess = 0;
                  for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); ) {
                    var answers = new java.util.ArrayList<Integer>();
                    for (int left = Integer.parseInt(lines.nextLine()); left > 0; left--) {
                      String login = java.util.Base64.getEncoder().encodeToString(("alice:" + guess++).getBytes());
                      answers.add(client.send(
                          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
                              .header("Origin", "https://example.org").header("Authorization", "Basic " + login).build(),
                          HttpResponse.BodyHandlers.discarding()).statusCode());
                    }
                    System.out.println("after " + guess + ": " + answers.get(answers.size() - 1));
                  }
                  System.exit(0);
                }
              }
              """)
          .compile();

  private static final String WAITS =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          System.out.println("ready");
          System.in.read();
        }
      }
      """;

  @Test
  void withNoFileItLimitsWhatItRecognisesAndNamesThatAlone() {
    try (RunningProcess host = Jvm.mainClass("Main", SERVER).agentWithoutArgument().start()) {
      host.awaitOutput("presets woven");
      assertThat(host.stderr()).contains("woven: jdk-httpserver (").hasLineCount(1);

      host.stdin().println(10);
      host.awaitOutput("after 10: 401");
      host.stdin().println(1);
      host.awaitOutput("after 11: 429");

      assertThat(status(host))
          .contains("no file", "BasicAuthenticator#authenticate")
          .doesNotContain("tomcat", "pending", "Gap");
    }
  }

  @Test
  void aHostThatEndsAtOnceStillNamesIt() {
    try (RunningProcess host = Jvm.mainClass("Main", SERVER).agentWithoutArgument().start()) {
      host.stdin().close();

      assertThat(host.awaitExit().requireSuccess().err()).contains("woven: jdk-httpserver (");
    }
  }

  @Test
  void aReloadBetweenAutoAndANamedPresetKeepsTheCount() throws IOException {
    Path file = Scratch.file("weir.json", "{ presets: 'auto' }");
    try (RunningProcess host = Jvm.mainClass("Main", SERVER).agentConfig(file).start()) {
      host.stdin().println(4);
      host.awaitOutput("after 4: 401");
      Files.writeString(file, "{ presets: ['jdk-httpserver'] }");
      host.awaitOutput("reloaded");
      host.stdin().println(3);
      host.awaitOutput("after 7: 401");
      Files.writeString(file, "{ presets: 'auto' }");
      Eventually.until("a second reload", () -> host.stderr().split("reloaded").length == 3);

      host.stdin().println(3);
      host.awaitOutput("after 10: 401");
      host.stdin().println(1);
      host.awaitOutput("after 11: 429");
    }
  }

  @Test
  void whereNothingAppliesItSaysNothingAndLoadsNoWeaverOrParser() {
    Exit exit = Host.plain().agentWithoutArgument().options("-Xlog:class+load").run();

    assertThat(exit.requireSuccess().err()).isEmpty();
    assertThat(exit.out())
        .contains("checked 15, refused 0", "dev.weir.config.Presets")
        .doesNotContain("net.bytebuddy.asm", "dev.weir.expression.Parser");
  }

  /** The JDK's module is left out, so that another version of its class can stand in. */
  @ParameterizedTest
  @CsvSource({"check, BasicAuthenticator#authenticate", "authenticate, String has no method"})
  void aVersionThatDoesNotFitIsAGapAndHarmsNoOne(String method, String cause) {
    Path classes =
        TestSources.of(
                """
                package com.sun.net.httpserver;
                public class BasicAuthenticator {
                  static String %1$s(String exchange) { return "in"; }
                  public static void main(String[] args) throws Exception {
                    for (int i = 0; i < 30; i++) %1$s("login " + i);
                    System.out.println("all are in");
                    System.in.read();
                  }
                }
                """
                    .formatted(method))
            .options("--limit-modules", "java.base")
            .compile();
    Jvm jvm = Jvm.mainClass("com.sun.net.httpserver.BasicAuthenticator", classes);

    try (RunningProcess host =
        jvm.agentWithoutArgument().options("--limit-modules", "java.instrument").start()) {
      host.awaitOutput("all are in");
      host.awaitOutput("preset jdk-httpserver does not fit this version");

      Exit check = WeirCommand.run("status", "" + host.pid(), "--check");
      assertThat(check.code()).isNotZero();
      assertThat(check.output()).contains("preset jdk-httpserver does not fit", cause);
    }
  }

  /** A readiness probe must not pass while nothing is protected. */
  @Test
  void untilOneAppliesStatusShowsAGap() {
    try (RunningProcess host = Host.withoutAgent(WAITS).agentWithoutArgument().start()) {
      host.awaitOutput("ready");

      assertThat(status(host)).contains("no preset applies");
      assertThat(WeirCommand.run("status", "" + host.pid(), "--check").code()).isNotZero();
    }
  }

  @Test
  void aConsoleThatOtherProductsUseIsNoSignOfArtemis() {
    String console =
        """
        package io.hawt.system;
        public class Authenticator {
          void login(Object subject) {}
          public static void main(String[] args) throws Exception {
            System.out.println("ready");
            System.in.read();
          }
        }
        """;
    Jvm jvm = Jvm.mainClass("io.hawt.system.Authenticator", TestSources.of(console).compile());
    try (RunningProcess host = jvm.agentWithoutArgument().start()) {
      host.awaitOutput("ready");

      assertThat(status(host)).contains("no preset applies").doesNotContain("artemis");
      host.stdin().close();
      assertThat(host.awaitExit().requireSuccess().err()).isEmpty();
    }
  }

  @Test
  void soDoRoutesUntilAServerStarts() {
    String config =
        "{ limits: { api: { kind: 'budget', routes: ['/**'], maxCalls: 99, windowMs: 1000 } } }";
    try (RunningProcess idle = Host.withoutAgent(WAITS).agentConfig(config).start();
        RunningProcess server = Jvm.mainClass("Main", SERVER).agentConfig(config).start()) {
      idle.awaitOutput("ready");
      server.awaitOutput("ready");

      assertThat(status(idle)).contains("routes limit nothing");
      assertThat(status(server)).doesNotContain("routes limit nothing", "pending");
    }
  }

  @Test
  @Tag("long")
  void noneAfterAMinuteIsAWarning() {
    try (RunningProcess host = Host.withoutAgent(WAITS).agentWithoutArgument().start()) {
      host.awaitOutput("ready");
      assertThat(host.stderr()).isEmpty();

      Eventually.until(
          "the warning", Duration.ofMinutes(2), () -> host.stderr().contains("no preset applies"));

      assertThat(host.stderr()).hasLineCount(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"keytool, -help", "jcmd, -h", "jar, --version"})
  void aToolThatInheritsTheOptionIsQuiet(String tool, String argument) {
    Exit alone = runTool(tool, argument, "-Dunused");

    Exit withWeir = runTool(tool, argument, "-javaagent:" + Project.agentJar());

    assertThat(withWeir.code()).isEqualTo(alone.code());
    assertThat(withWeir.out()).isEqualTo(alone.out());
    assertThat(withWeir.err().lines().skip(1))
        .as("after the JVM's own line about the option")
        .containsExactlyElementsOf(alone.err().lines().skip(1).toList());
  }

  @Test
  void keytoolIsQuietUnderAServersFileButNotUnderAMissingOne() {
    Path file = Scratch.file("weir.json", "{ presets: ['tomcat'] }");
    String option = "-javaagent:" + Project.agentJar() + "=" + file;

    assertThat(runTool("keytool", "-help", option).requireSuccess().err())
        .doesNotContain("pending");
    assertThat(runTool("keytool", "-help", option + ".gone").err()).contains("no such file");
  }

  @Test
  void aNamedFileThatIsMissingStopsTheJvm() {
    Exit exit = Host.plain().agentConfig(Scratch.directory().resolve("weir.json")).run();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.output()).contains("there is no such file").hasLineCount(1);
  }

  private static Exit runTool(String tool, String argument, String options) {
    ProcessBuilder command =
        new ProcessBuilder(Jvm.testJavaHome().resolve("bin").resolve(tool).toString(), argument);
    command.environment().put("JAVA_TOOL_OPTIONS", options);
    command.environment().put("WEIR_CONTROL_DIR", Scratch.directory().toString());
    try (RunningProcess process = RunningProcess.start(command)) {
      return process.awaitExit();
    }
  }

  private static String status(RunningProcess host) {
    return WeirCommand.run("status", "" + host.pid()).requireSuccess().out();
  }
}
