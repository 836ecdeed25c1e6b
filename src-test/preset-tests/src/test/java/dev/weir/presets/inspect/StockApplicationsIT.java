package dev.weir.presets.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Project;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The check command on real libraries. */
class StockApplicationsIT {
  private static final Pattern PRESET_LINE = Pattern.compile("preset (\\S+) may apply");

  /** A preset is named only if none of its expressions has a fault. */
  @ParameterizedTest
  @CsvSource({
    "plain/tomcat, tomcat password-checks",
    "plain/jetty, jetty",
    "plain/vertx, vertx",
    "plain/jdk-httpserver, jdk-httpserver",
    "spring/servlet-boot3, spring-security tomcat password-checks",
    "spring/servlet-boot4, spring-security tomcat password-checks",
    "spring/servlet-jetty, spring-security jetty password-checks",
    "spring/gateway-boot3, spring-webflux password-checks",
    "spring/gateway-boot4, spring-webflux password-checks",
  })
  void namesThePresetsThatFit(String host, String presets) {
    assertThat(presetsFor(jar(host))).containsExactly(presets.split(" "));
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

    assertThat(presetsFor(war)).containsExactly("spring-security", "password-checks");
  }

  private static List<String> presetsFor(Path app) {
    Path config = Scratch.file("weir.json", "{ presets: 'auto' }");
    Exit exit = WeirCommand.run("check", config.toString(), "-cp", app.toString());
    assertThat(exit.requireSuccess().out()).doesNotContain("cannot read");
    return PRESET_LINE.matcher(exit.out()).results().map(line -> line.group(1)).toList();
  }

  private static Path jar(String host) {
    return Project.file("src-test/hosts/" + host + "/target/app.jar");
  }
}
