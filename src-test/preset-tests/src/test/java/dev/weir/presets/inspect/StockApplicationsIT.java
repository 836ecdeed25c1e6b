package dev.weir.presets.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The init and check commands on real libraries. */
class StockApplicationsIT {
  private static final Pattern PRESET_LINE = Pattern.compile("(?m)^    \"([a-z-]+)\",");

  private final Path file = Scratch.directory().resolve("weir.json");

  /** A preset is picked only if none of its expressions has a fault. */
  @ParameterizedTest
  @CsvSource({
    "plain/tomcat, tomcat",
    "plain/jetty, jetty",
    "plain/vertx, vertx",
    "plain/jdk-httpserver, jdk-httpserver",
    "spring/servlet-boot3, spring-security tomcat",
    "spring/servlet-boot4, spring-security tomcat",
    "spring/servlet-jetty, spring-security jetty",
    "spring/gateway-boot3, spring-webflux",
    "spring/gateway-boot4, spring-webflux",
  })
  void picksThePresetsThatFit(String host, String presets) throws IOException {
    assertThat(init(jar(host))).containsExactly(presets.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "plain/grpc, grpc-control-plane",
    "plain/h2, h2-tcp-server",
    "plain/sshd, mina-sshd",
    "spring/servlet-boot4, spring-mvc-webhook",
    "spring/gateway-boot4, spring-cloud-gateway-budget",
  })
  void raisesNoAlarmOnTheExamples(String host, String example) {
    Path config = Project.file("examples/" + example + ".json");

    Exit exit = WeirCommand.run("check", config.toString(), "-cp", jar(host).toString());

    assertThat(exit.requireSuccess().out()).contains("ok  ").doesNotContain("unused");
  }

  @Test
  void aWarNeedNotHoldTheServletApi() throws IOException {
    Path war = Scratch.directory().resolve("app.war");
    try (FileSystem from = FileSystems.newFileSystem(jar("spring/servlet-boot3"));
        FileSystem to = FileSystems.newFileSystem(war, Map.of("create", true));
        var libraries = Files.newDirectoryStream(from.getPath("BOOT-INF/lib"), "spring-*.jar")) {
      Path folder = Files.createDirectories(to.getPath("WEB-INF/lib"));
      for (Path library : libraries) {
        Files.copy(library, folder.resolve(library.getFileName().toString()));
      }
    }

    assertThat(init(war)).containsExactly("spring-security");
  }

  @Test
  @Tag("long")
  void aContainersPresetBesideSpringsCountsEachGuessOnce() throws IOException {
    Path app = jar("spring/servlet-boot3");
    assertThat(init(app)).contains("spring-security", "tomcat");
    Files.writeString(
        file,
        Files.readString(file)
            .replace("mode: \"shadow\"", "mode: \"enforce\"")
            .replace("// trustedProxies: [", "trustedProxies: ['127.0.0.1', "));

    try (StockApplication running = StockApplication.start(Jvm.jar(app).agentConfig(file))) {
      Route basic = Route.basic("/basic/page");
      Http guesser = running.newClient();
      basic.guess(guesser, "alice", Route.MAX_ATTEMPTS);
      basic.assertLocked(guesser);
      basic.assertAdmits(running.newClient(), "alice");
    }
  }

  private List<String> init(Path app) throws IOException {
    Exit exit = WeirCommand.run("init", app.toString(), "--output", file.toString());
    assertThat(exit.requireSuccess().out()).doesNotContain("Left out", "Cannot read");
    return PRESET_LINE.matcher(Files.readString(file)).results().map(m -> m.group(1)).toList();
  }

  private static Path jar(String host) {
    return Project.file("src-test/hosts/" + host + "/target/app.jar");
  }
}
