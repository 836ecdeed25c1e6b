package dev.weir.presets.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.presets.Crowd;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import dev.weir.presets.StockApplication.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Spring Boot on virtual threads, where all users of an office sign in at once. Before JDK 24, a
 * virtual thread that waits inside a monitor keeps its carrier, so two such waits can stop a
 * server.
 */
class VirtualThreadsIT {
  private static final int USERS = 100;
  private static final String CONFIG =
      """
      {
        presets: "auto",
        gateway: { trustedProxies: ["127.0.0.1"] },
        bindings: [
          { method: "com.example.servlet.SynchronizedLogin$Session#signIn", limit: "auth", stack: "servlet",
            request: "$0", account: "$1", credential: "$2", right: "thrown == null", wrong: "thrown != null" },
        ],
      }
      """;

  /** What the host holds around every tenth login. */
  enum Monitor {
    NONE,
    OWN,
    SHARED
  }

  private int offices;

  @ParameterizedTest
  @EnumSource
  void officesAreServed(Monitor monitor) {
    assumeTrue(Jvm.testJavaVersion() >= 21, "virtual threads need JDK 21: set WEIR_TEST_JDK");
    signInAgainAndAgain(Jvm.testJavaHome(), monitor, Duration.ofSeconds(3));
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"NONE", "SHARED"})
  void officesAreServedForAMinute(Monitor monitor) {
    signInAgainAndAgain(jdk21(), monitor, Duration.ofMinutes(1));
  }

  private static Path jdk21() {
    ProcessBuilder jdks = new ProcessBuilder(Project.file("build/jdks").toString(), "21");
    try (RunningProcess installer = RunningProcess.start(jdks)) {
      Exit exit = installer.awaitExit(Duration.ofMinutes(10));
      assumeTrue(exit.code() == 0, () -> "JDK 21 could not be installed: " + exit);
      return Path.of(exit.out().strip());
    }
  }

  private void signInAgainAndAgain(Path jdk, Monitor monitor, Duration duration) {
    Jvm boot =
        Boot.SERVLET_BOOT4
            .forwarding("none")
            .javaHome(jdk)
            .options("-Djdk.virtualThreadScheduler.parallelism=2")
            .args("--spring.threads.virtual.enabled=true");
    try (StockApplication app = StockApplication.start(boot.agentConfig(CONFIG))) {
      // No login comes first, since code that is cold holds its locks longest.
      assertThat(app.local().get("/public").status()).isEqualTo(200);
      Instant end = Instant.now().plus(duration);
      do {
        for (Store store : List.of(Store.UP, Store.SLOW)) {
          app.store(store);
          Http office = app.local().forwardedFor(newOffice());
          // They come as strangers, whose logins queue, and then to a familiar place.
          assertAllAreServed(app, office, monitor);
          assertAllAreServed(app, office, monitor);
        }
      } while (Instant.now().isBefore(end));
    }
  }

  private void assertAllAreServed(StockApplication app, Http office, Monitor monitor) {
    Crowd users =
        new Crowd(
            IntStream.range(0, USERS)
                .mapToObj(i -> signIn(office, "user" + i, i % 10 == 0 ? monitor : Monitor.NONE))
                .toList());

    assertThat(app.local().get("/public").status()).as("a bystander").isEqualTo(200);
    assertThat(users.statuses())
        .filteredOn(status -> status != 200)
        .as("office %d", offices)
        .isEmpty();
  }

  private static CompletableFuture<Reply> signIn(Http client, String user, Monitor monitor) {
    String password = Route.passwordOf(user);
    return monitor == Monitor.NONE
        ? client.basic(user, password).sendAsync("GET", "/basic/page", "")
        : client
            .header("Content-Type", "application/x-www-form-urlencoded")
            .sendAsync(
                "POST",
                "/api/login-synchronized/" + monitor,
                "user=" + user + "&password=" + password);
  }

  /** Each is in a network of its own. It is header text, never dialled. */
  private String newOffice() {
    offices++;
    return "198.%d.%d.1".formatted(18 + offices / 256, offices % 256);
  }
}
