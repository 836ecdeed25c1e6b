package dev.weir.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmIT {
  private static final Path ECHO =
      TestSources.of(
              """
              package app;
              public class Echo {
                public static void main(String[] args) {
                  Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("bye")));
                  System.out.println("ready " + System.getenv("NAME"));
                  System.out.println("heard " + new java.util.Scanner(System.in).nextLine());
                  System.exit(3);
                }
              }
              """)
          .jar("app.Echo");

  @Test
  void aWaitThatCannotSucceedFailsWithTheOutput() {
    try (RunningProcess echo = Jvm.jar(ECHO).start()) {
      echo.stdin().println("hello");

      assertThatThrownBy(() -> echo.awaitOutput("never printed"))
          .hasMessageContainingAll("code 3", "heard hello", "bye");
    }
  }

  @Test
  void noMatchReachesFromOneStreamIntoTheOther() {
    try (RunningProcess echo = Jvm.jar(ECHO).start()) {
      echo.stdin().println("hello");

      assertThatThrownBy(() -> echo.awaitOutput(Pattern.compile("hello\\R(?s:.*)bye")))
          .hasMessageContainingAll("code 3", "heard hello", "bye");
    }
  }

  @Test
  void closingEndsTheProcessAndKeepsItsLastWords() {
    RunningProcess echo = Jvm.mainClass("app.Echo", ECHO).env("NAME", "weir").start();
    try (echo) {
      assertThat(echo.awaitOutput(Pattern.compile("ready (\\w+)\\R")).group(1)).isEqualTo("weir");
    }

    assertThat(echo.isAlive()).isFalse();
    assertThat(echo.stderr()).contains("bye");
  }
}
