package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.TestSources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What would protect nothing is never passed over in silence. */
class UnweavableIT {
  static List<Arguments> classes() throws IOException {
    String abstractLogin =
        "package app; public abstract class Login { public abstract boolean check(String a, String b); }";
    return List.of(
        Arguments.of(
            "Did you mean \"chekc\"?",
            TestSources.of(Host.LOGIN_SOURCE.replace("check", "chekc")).compile()),
        Arguments.of("is abstract", TestSources.of(abstractLogin).compile()),
        Arguments.of(
            "needs a newer Weir", Host.folderOf(Host.markedFor(80, Host.bytesIn(Host.LOGIN)))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("classes")
  void atStartItStopsTheJvm(String cause, Path login) {
    Exit exit = Jvm.mainClass("client.Guesser", Host.GUESSER, login).agentConfig(Host.CONFIG).run();

    assertStopped(exit, "weir.json:2: bindings[0].method", "app.Login#check", cause);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("classes")
  void inALaterLoaderItIsLoggedAndOtherCopiesAreStillProtected(String cause, Path login) {
    Exit exit = Host.inOwnLoaders(List.of(login, Host.LOGIN)).run().requireSuccess();

    assertThat(exit.out().lines()).containsExactly("the host goes on", Host.LIMITED);
    assertThat(exit.err().lines())
        .anySatisfy(line -> assertThat(line).contains("failed", "app.Login#check", cause));
  }

  @Test
  void anAbstractOverloadStopsTheJvmThoughAnotherHasABody() {
    String source =
        "package app; public abstract class Login { abstract boolean check(String a); boolean check(String a, String b) { return true; } }";
    Path login = TestSources.of(source).compile();
    Exit exit = Jvm.mainClass("client.Guesser", Host.GUESSER, login).agentConfig(Host.CONFIG).run();

    assertStopped(exit, "is abstract", "pick one overload");
  }

  @ParameterizedTest
  @CsvSource({
    "maxAttempts, 0",
    "maxAttempts, -1",
    "maxAttempts, 1.5",
    "windowMs, 0",
    "lockoutMS, 1000"
  })
  void aNumberThatWouldSwitchTheLimitOffStopsTheJvm(String key, String value) {
    String config =
        "{ presets: ['tomcat'],\n gateway: { auth: { rateLimit: { %s: %s } } } }"
            .formatted(key, value);

    assertStopped(
        Host.plain().agentConfig(config).run(), "weir.json:2: gateway.auth.rateLimit." + key);
  }

  private static void assertStopped(Exit exit, String... message) {
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).isEmpty();
    assertThat(exit.err()).contains(message).hasLineCount(1);
  }
}
