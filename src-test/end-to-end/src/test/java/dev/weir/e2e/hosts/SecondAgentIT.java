package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Beside another agent, and across a retransformation, a call is charged once. */
class SecondAgentIT {
  private static final String MAIN =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          System.out.println(client.Guesser.guess(app.Login.class, "203.0.113.7", 6));
          %s
          net.bytebuddy.agent.ByteBuddyAgent.getInstrumentation().retransformClasses(app.Login.class);
          System.out.println(client.Guesser.guess(app.Login.class, "203.0.113.7", 9));
        }
      }
      """;

  enum Order {
    BEFORE_WEIR,
    AFTER_WEIR
  }

  @ParameterizedTest
  @EnumSource
  void jacoco(Order order) throws IOException {
    Path coverage = Scratch.directory().resolve("jacoco.exec");

    runBeside(order, Host.library("jacoco") + "=destfile=" + coverage, host(""));

    assertThat(new String(Files.readAllBytes(coverage), "ISO-8859-1")).contains("app/Login");
  }

  @ParameterizedTest
  @EnumSource
  void mockito(Order order) {
    String mock =
        """
        app.Login mock = org.mockito.Mockito.mock(app.Login.class);
        org.mockito.Mockito.when(mock.check("198.51.100.9", "any")).thenReturn(true);
        if (mock.getClass() != app.Login.class || !mock.check("198.51.100.9", "any")) {
          throw new AssertionError("not mocked in place");
        }
        """;

    runBeside(order, Host.library("mockito").toString(), host(mock));
  }

  @ParameterizedTest
  @EnumSource
  @Tag("long")
  void openTelemetry(Order order) {
    Jvm host =
        host("")
            .options(
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.instrumentation.methods.include=app.Login[check]");

    Exit exit = runBeside(order, Host.library("opentelemetry").toString(), host);

    assertThat(exit.err()).contains("opentelemetry-javaagent - version");
  }

  /** Such a class can only be retransformed, and the JVM then allows no change to its shape. */
  @Test
  void oneThatLoadsTheClassBeforeWeirStarts() throws IOException {
    String source =
        """
        public class Main {
          public static void premain(String argument) {
            new app.Login().check("203.0.113.7", "before Weir");
          }
          public static void main(String[] args) throws Exception {
            client.Guesser.main(args);
            var check = app.Login.class.getMethod("check", String.class, String.class);
            if (!check.getParameters()[0].getName().equals("peer")) {
              throw new AssertionError("frameworks need the names of parameters");
            }
          }
        }
        """;
    String nested =
        Host.LOGIN_SOURCE.replace(
            "public class Login {",
            "public sealed class Login { record Nested(int a) {} final class Sub extends Login {}");

    Host.assertLimitedQuietly(
        Host.running(source, TestSources.of(nested).options("-parameters").compile())
            .optionsBeforeAgent(Host.mainAsAgent())
            .run());
  }

  private static Jvm host(String betweenGuesses) {
    return Host.running(
            MAIN.formatted(betweenGuesses),
            Host.LOGIN,
            Host.library("mockito"),
            Host.library("objenesis"),
            Host.library("byte-buddy"),
            Host.library("byte-buddy-agent"))
        .options("-javaagent:" + Host.library("byte-buddy-agent"));
  }

  private static Exit runBeside(Order order, String agent, Jvm host) {
    String option = "-javaagent:" + agent;
    Exit exit =
        (order == Order.BEFORE_WEIR ? host.optionsBeforeAgent(option) : host.options(option)).run();

    assertThat(exit.requireSuccess().out().lines())
        .containsExactly("checked 6, refused 0", "checked 4, refused 5");
    assertThat(exit.err()).doesNotContain("failed ", "ERROR", "Exception");
    return exit;
  }
}
