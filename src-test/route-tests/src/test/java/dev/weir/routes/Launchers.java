package dev.weir.routes;

import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The hosts whose servers bring a launcher of their own. */
final class Launchers {
  private Launchers() {}

  static Jvm quarkus() {
    return Jvm.jar(Site.jar("quarkus").resolveSibling("quarkus-app/quarkus-run.jar"))
        .options("-Dquarkus.http.port=" + Ports.free());
  }

  /** What standalone.sh runs, with the stock settings. */
  static Jvm wildFly() {
    Path home = Site.jar("wildfly").resolveSibling("wildfly");
    Path base = newWildFlyBase(home);
    return Jvm.jar(home.resolve("jboss-modules.jar"))
        .options(
            "-Djava.net.preferIPv4Stack=true",
            "-Dorg.jboss.boot.log.file=" + base.resolve("boot.log"),
            "-Dlogging.configuration=file:" + base.resolve("configuration/logging.properties"))
        .args(
            "-mp",
            home.resolve("modules").toString(),
            "org.jboss.as.standalone",
            "-Djboss.home.dir=" + home,
            "-Djboss.server.base.dir=" + base,
            "-Djboss.http.port=" + Ports.free(),
            "-Djboss.https.port=0",
            "-Djboss.management.http.port=0");
  }

  /** A server writes to its settings and its deployments, so each needs its own. */
  private static Path newWildFlyBase(Path home) {
    Path base = Scratch.directory();
    try (Stream<Path> stock = Files.list(home.resolve("standalone/configuration"))) {
      Path settings = Files.createDirectory(base.resolve("configuration"));
      for (Path file : stock.toList()) {
        Files.copy(file, settings.resolve(file.getFileName()));
      }
      Path libraries = Files.createDirectories(base.resolve("deployments/app.war/WEB-INF/lib"));
      Files.copy(Site.jar("wildfly"), libraries.resolve("doors.jar"));
      Files.createFile(base.resolve("deployments/app.war.dodeploy"));
      return base;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
