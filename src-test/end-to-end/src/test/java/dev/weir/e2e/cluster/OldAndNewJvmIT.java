package dev.weir.e2e.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RedisServer;
import dev.weir.harness.Scratch;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stored data passes between Java 8, on which a row of the matrix runs this, and the build's JDK.
 */
@Tag("matrix")
class OldAndNewJvmIT {
  private static final Path OLD = Jvm.testJavaHome();
  private static final Path NEW = Path.of(System.getProperty("java.home"));
  private static final String HOME = "203.0.113.7";
  private static final String HOTEL = "2001:db8:1:2::9";

  /** Georgian got its capitals in Unicode 11, so Java 8 does not fold this one. */
  private static final String NEW_CAPITAL = "\u1c90";

  private final Path folder = Scratch.directory();
  private final Path config = Scratch.file("weir.json", Replica.config(""));

  @TempDir private Path empty;

  @BeforeAll
  static void theOldJvmIsJava8() {
    assertThat(Jvm.versionOf(OLD)).isEqualTo(8);
  }

  @Test
  void aStateFilePassesBothWays() {
    try (Replica first = alone(NEW)) {
      signIn(first, "Ærøskøbing Юля 李", HOME);
      signIn(first, NEW_CAPITAL, HOME);
    }
    try (Replica second = alone(OLD)) {
      second.lock(HOME);
      assertThat(signIn(second, "Ærøskøbing Юля 李", HOME)).isTrue();
      assertThat(signIn(second, NEW_CAPITAL, HOME)).as("another account here").isFalse();
      signIn(second, "Zoë", HOTEL);
    }
    try (Replica third = alone(NEW)) {
      List.of(HOME, HOTEL).forEach(third::lock);
      assertThat(signIn(third, "Zoë", HOTEL)).isTrue();
      assertThat(signIn(third, "Zoë", HOME)).isFalse();
      assertThat(signIn(third, NEW_CAPITAL, HOME)).as("kept by Java 8").isTrue();
    }
  }

  @Test
  @NeedsRedis
  void aClusterSharesStrikesPlacesAndBudgets() {
    try (RedisServer redis = RedisServer.start();
        Replica old = member(OLD, redis);
        Replica recent = member(NEW, redis)) {
      signIn(old, "Zoë", HOME);
      assertThat(old.ask("botnet", "198.18", 6)).isEqualTo(6);
      assertThat(old.ask("call", "phone", 20)).isEqualTo(20);
      recent.awaitEventsFrom(old);

      recent.ask("as", "ZOE", 1);
      assertThat(recent.ask("botnet", "198.19", 50)).isEqualTo(4);
      assertThat(signIn(recent, "Zoë", HOME)).isTrue();
      old.awaitEventsFrom(recent);

      assertThat(signIn(old, "Zoë", HOTEL)).isFalse();
      assertThat(recent.ask("call", "phone", 20)).isEqualTo(10);
    }
  }

  private static boolean signIn(Replica server, String account, String address) {
    server.ask("as", URLEncoder.encode(account, UTF_8), 1);
    return server.ask("sign-in", address, 1) == 1;
  }

  private Replica alone(Path javaHome) {
    // The first entry of the class path names the state file, and the old JVM runs a copy of the
    // other.
    Path classes = Project.file("src-test/end-to-end/target/test-classes");
    Jvm jvm = Jvm.mainClass(LoginHost.class.getName(), empty, classes).javaHome(javaHome);
    return new Replica(jvm.agentConfig(config).env("WEIR_STATE_DIR", folder.toString()));
  }

  private static Replica member(Path javaHome, RedisServer redis) {
    String config = Replica.config("url: '" + redis.url() + "'");
    return new Replica(Replica.jvm().javaHome(javaHome).agentConfig(config)).connected();
  }
}
