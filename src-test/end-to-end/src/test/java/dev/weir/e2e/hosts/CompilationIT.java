package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The JIT must do as well for the host as it would without Weir. */
class CompilationIT {
  @Test
  void dispatcherWithManyReturns() {
    assertCompiled(
        IntStream.range(0, 250)
            .mapToObj(i -> "case %d: return peer.concat(\"%d\").trim();".formatted(i, i))
            .collect(Collectors.joining("\n", "switch (n % 250) {", "} return peer;")));
  }

  @Test
  void returnsInsideSynchronizedBlocks() {
    assertCompiled(
        """
        synchronized (Main.class) {
          if (n % 3 == 0) return peer;
          synchronized (peer) { return peer.trim(); }
        }
        """);
  }

  /** Its profile of {@code String} is shared, so work on UTF-16 text slows all string code. */
  @Test
  void readingThePresetsDoesNotPrepareItForTextBeyondLatin1() {
    Exit exit =
        Host.withoutAgent("public class Main { public static void main(String[] args) {} }")
            .agentConfig("{ presets: ['spring-security', 'tomcat', 'kafka'] }")
            .options("-Xbatch", "-XX:+PrintCompilation")
            .run()
            .requireSuccess();

    assertThat(exit.out())
        .contains("StringLatin1::charAt")
        .doesNotContain("StringUTF16::charAt", "StringUTF16::indexOf");
  }

  private static void assertCompiled(String body) {
    String source =
        """
        public class Main {
          static String route(String peer, int n, Object request, Object response) { %s }
          public static void main(String[] args) {
            for (int n = 0; n < 5000; n++) route("203.0.113.7", n, null, null);
          }
        }
        """;
    String config =
        """
        { bindings: [
          { method: "Main#route", remember: { request: "$2" } },
          { method: "Main#route", limit: "auth", address: "$0", wrong: "result == null" },
        ] }
        """;

    Exit exit =
        Host.withoutAgent(source.formatted(body))
            .agentConfig(config)
            .options("-Xbatch", "-XX:+PrintCompilation")
            .run()
            .requireSuccess();

    assertThat(exit.out().lines().filter(line -> line.contains("Main::route")))
        .isNotEmpty()
        .noneMatch(line -> line.contains("COMPILE SKIPPED"));
  }
}
