package dev.weir.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * One server of WildFly's distribution.
 *
 * @param home the unpacked distribution
 * @param base the server's own folder, since it writes to its settings and its deployments
 */
public record WildFly(Path home, Path base) {
  /** A server with the stock settings and no deployment. */
  public static WildFly of(Path home) {
    Path base = Scratch.directory();
    try (Stream<Path> stock = Files.list(home.resolve("standalone/configuration"))) {
      Path settings = Files.createDirectory(base.resolve("configuration"));
      for (Path file : stock.toList()) {
        Files.copy(file, settings.resolve(file.getFileName()));
      }
      return new WildFly(home, base);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What standalone.sh runs. */
  public Jvm jvm(int httpPort) {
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
            "-Djboss.http.port=" + httpPort,
            "-Djboss.https.port=" + Ports.free(),
            "-Djboss.management.http.port=" + Ports.free());
  }
}
