package dev.weir.servers.trino;

import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.servers.Directory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Trino cluster of one node, on 127.0.0.1. */
final class Coordinator {
  private static final String SETTINGS =
      """
      node.environment=test
      node.bind-ip=127.0.0.1
      node.internal-address=127.0.0.1
      discovery.uri=http://127.0.0.1:%1$d
      http-server.http.port=%1$d
      http-server.https.enabled=true
      http-server.https.port=%2$d
      http-server.https.keystore.path=keys.p12
      http-server.https.keystore.key=changeit
      http-server.process-forwarded=true
      http-server.log.enabled=false
      http-server.authentication.type=PASSWORD
      internal-communication.shared-secret=of-the-cluster
      password-authenticator.config-files=%3$s
      web-ui.preview.enabled=true
      plugin.dir=plugin
      """;

  final int httpPort = Ports.free();
  final int httpsPort = Ports.free();
  final RunningProcess process;

  /** Starts a node whose password authenticators have these settings, in this order. */
  Coordinator(Path weirConfig, String... stores) throws IOException {
    Path home = Path.of(System.getProperty("server.home"));
    Path work = Scratch.directory();
    Files.createSymbolicLink(
        Files.createDirectory(work.resolve("plugin")).resolve("passwords"),
        home.resolve("plugin/password-authenticators"));
    makeKeys(work);
    String files =
        Stream.of(stores)
            .map(store -> Scratch.file("store.properties", store).toString())
            .collect(Collectors.joining(","));
    Path settings =
        Scratch.file("config.properties", SETTINGS.formatted(httpPort, httpsPort, files));
    process =
        Jvm.launching("-cp", home + "/lib/*", "io.trino.server.TrinoServer")
            .agentConfig(weirConfig)
            .options("-Xmx1g", "-Dconfig=" + settings)
            .directory(work)
            .start();
    Eventually.until(
        "Trino starts",
        Duration.ofMinutes(10),
        () -> !process.isAlive() || process.output().contains("SERVER STARTED"));
    process.awaitOutput("SERVER STARTED");
  }

  static String ldap(Directory directory) {
    return """
        password-authenticator.name=ldap
        ldap.url=%s
        ldap.allow-insecure=true
        ldap.user-bind-pattern=%s
        """
        .formatted(directory.url(), Directory.entry("${USER}"));
  }

  private static void makeKeys(Path work) {
    String keytool = Jvm.testJavaHome().resolve("bin/keytool").toString();
    String options =
        "-genkeypair -keyalg EC -dname CN=trino -keystore keys.p12 -storepass changeit";
    List<String> command =
        Stream.concat(Stream.of(keytool), Stream.of(options.split(" "))).toList();
    try (RunningProcess run =
        RunningProcess.start(new ProcessBuilder(command).directory(work.toFile()))) {
      run.awaitExit().requireSuccess();
    }
  }
}
