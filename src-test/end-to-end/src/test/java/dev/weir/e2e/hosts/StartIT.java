package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps a host from starting, or a reload from taking effect, and what must not. */
class StartIT {
  /** After Java 25, a plain exit from {@code premain} takes a minute. */
  @Test
  void aBadConfigEndsTheJvmAtOnceAndBeforeTheHostRuns() {
    try (RunningProcess host = Host.plain().agentConfig("{ mdoe: 'off' }").start()) {
      Exit exit = host.awaitExit(Duration.ofSeconds(30));

      assertThat(exit.code()).isEqualTo(1);
      assertThat(exit.output()).contains("unknown key").hasLineCount(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ preset: ['tomcat'] }",
        "{ presets: ['tomcat'",
        "{ presets: ['tomcat'], log: { file: '.' } }",
        "{ bindings: [{ method: 'app.Login#chekc', limit: 'restart' }] }"
      })
  void offIsAWayOutOfAnyFault(String config) {
    Exit off = Host.plain().agentConfig(config).env("WEIR_MODE", "off").run();
    Exit shadow = Host.plain().agentConfig(config).env("WEIR_MODE", "shadow").run();

    assertThat(off.requireSuccess().out()).contains("checked 15, refused 0");
    assertThat(shadow.code()).isEqualTo(1);
    assertThat(off.err())
        .startsWith("weir: WEIR_MODE=off, so the host starts without Weir")
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "thrown instanceof BadPassword, unknown class BadPassword",
    "result == 'no', never equals",
    "$1.lenght() == 0, String has no method lenght"
  })
  void aVerdictWhoseTypesCannotWorkStopsTheJvm(String wrong, String cause) {
    Exit exit = Host.plain().agentConfig(Host.CONFIG.replace("!result", wrong)).run();

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.output()).contains("weir.json:3: bindings[0].wrong", cause).hasLineCount(1);
  }

  /** As in a copy of a preset, which names the classes of libraries that a host may do without. */
  @ParameterizedTest
  @ValueSource(strings = {"BadToken", "org.absent.BadToken"})
  void anAbsentClassThatIsNamedInFullHasNoInstancesAndIsWarnedOf(String name) {
    String config =
        Host.CONFIG
            .replace("{ bindings", "{ imports: ['org.absent.BadToken'], bindings")
            .replace("!result", "thrown instanceof " + name);

    for (Jvm host : List.of(Host.plain(), Host.inOwnLoaders(List.of(Host.LOGIN)))) {
      Exit exit = host.agentConfig(config).run();

      assertThat(exit.requireSuccess().out()).contains("checked 15, refused 0");
      assertThat(exit.err())
          .containsOnlyOnce("wrong: instanceof is always false: unknown class " + name);
    }
  }

  /** It is too late to refuse the file, and a mistake must not open the gate. */
  @Test
  void inAClassThatLoadsLaterSuchAVerdictCountsAsWrong() {
    String config = Host.CONFIG.replace("!result", "thrown instanceof BadPassword");

    Exit exit = Host.inOwnLoaders(List.of(Host.LOGIN)).agentConfig(config).run();

    assertThat(exit.requireSuccess().out()).contains(Host.LIMITED);
    assertThat(exit.err()).contains("unknown class BadPassword");
  }

  @Test
  void theTypesAreCheckedWithoutLoadingTheHostsClass() {
    String source =
        """
        public class Main {
          public static void main(String[] args) {
            for (Class<?> type : net.bytebuddy.agent.ByteBuddyAgent.getInstrumentation()
                .getInitiatedClasses(Main.class.getClassLoader())) {
              System.out.println(type.getName());
            }
          }
        }
        """;
    Path agent = Host.library("byte-buddy-agent");

    Exit exit = Host.running(source, Host.LOGIN, agent).options("-javaagent:" + agent).run();

    assertThat(exit.requireSuccess().out().lines()).contains("Main").doesNotContain("app.Login");
  }

  @Test
  void aReloadWhoseVerdictNamesAClassThatIsNotImportedIsRefused() throws IOException {
    String source =
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            java.net.URL[] folder = {new java.io.File(args[0]).toURI().toURL()};
            Class<?> type = new java.net.URLClassLoader(folder, null).loadClass("app.Login");
            System.out.println("loaded");
            System.in.read();
            for (int i = 0; i < 15; i++) {
              type.getMethod("check", String.class, String.class)
                  .invoke(type.getConstructor().newInstance(), "203.0.113.7", "1234");
            }
            System.out.println(client.Guesser.guess(type, "203.0.113.7", 15));
          }
        }
        """;
    Path file = Scratch.file("weir.json", Host.CONFIG);

    try (RunningProcess host =
        Host.running(source).agentConfig(file).args(Host.LOGIN.toString()).start()) {
      host.awaitOutput("loaded");
      Files.writeString(file, Host.CONFIG.replace("!result", "thrown instanceof IOException"));
      host.awaitOutput("reload refused");
      host.stdin().println();

      Exit exit = host.awaitExit().requireSuccess();
      assertThat(exit.err()).contains("bindings[0].wrong: unknown class IOException");
      assertThat(exit.out()).contains(Host.LIMITED);
    }
  }
}
