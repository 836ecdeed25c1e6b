package dev.weir.presets.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code presets: "auto"}, the presets that meet in one host count each guess once. */
class AllPresetsAtOnceIT {
  private static final String CONFIG =
      "{ presets: 'auto', gateway: { trustedProxies: ['127.0.0.1'] } }";

  @ParameterizedTest
  @CsvSource({
    "spring/servlet-boot4, spring-security",
    "plain/jetty, jetty",
    "plain/vertx, vertx",
  })
  void theHostIsProtectedWithNoGap(String host, String preset) {
    Jvm jvm = Jvm.jar(Project.file("src-test/hosts/" + host + "/target/app.jar"));
    Route basic = Route.basic("/basic/page");

    try (StockApplication app =
        StockApplication.start(jvm.directory(Scratch.directory()).agentConfig(CONFIG))) {
      Http guesser = app.newClient();
      basic.assertAdmits(app.newClient(), "alice");
      basic.guess(guesser, "bob", Route.MAX_ATTEMPTS);
      basic.assertLocked(guesser);
      basic.assertAdmits(app.newClient(), "alice");

      WeirCommand.run("status", "" + app.process().pid(), "--check").requireSuccess();
      app.process().awaitOutput(Pattern.compile("presets woven: .*" + preset));
      assertThat(app.process().output()).doesNotContain("weir ERROR", "does not fit");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "plain/tomcat, tomcat",
    "spring/servlet-boot3, spring-security",
    "spring/servlet-jetty, spring-security",
    "spring/gateway-boot4, spring-webflux",
  })
  @Tag("long")
  void soAreTheOtherHosts(String host, String preset) {
    theHostIsProtectedWithNoGap(host, preset);
  }
}
