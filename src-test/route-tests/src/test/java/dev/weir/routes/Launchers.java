package dev.weir.routes;

import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.WildFly;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The hosts whose servers bring a launcher of their own. */
final class Launchers {
  private Launchers() {}

  static Jvm quarkus() {
    return Jvm.jar(Site.jar("quarkus").resolveSibling("quarkus-app/quarkus-run.jar"))
        .options("-Dquarkus.http.port=" + Ports.free());
  }

  /** With the stock settings. */
  static Jvm wildFly() {
    WildFly server = WildFly.of(Site.jar("wildfly").resolveSibling("wildfly"));
    Path war = server.base().resolve("deployments/app.war");
    try {
      Path libraries = Files.createDirectories(war.resolve("WEB-INF/lib"));
      Files.copy(Site.jar("wildfly"), libraries.resolve("doors.jar"));
      Files.createFile(war.resolveSibling("app.war.dodeploy"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return server.jvm(Ports.free());
  }
}
