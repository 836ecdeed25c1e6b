package dev.weir.harness;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the project's files and built jars are. */
public final class Project {
  private Project() {}

  public static Path agentJar() {
    return file("agent/target/weir-agent.jar");
  }

  public static Path demoGatewayJar() {
    return file("demo-gateway/target/demo-gateway.jar");
  }

  /** A file or directory that must exist, named from the project's root. */
  public static Path file(String relativePath) {
    Path file = root().resolve(relativePath);
    if (!Files.exists(file)) {
      throw new IllegalStateException(file + " is missing; run `mvn package -DskipTests` first");
    }
    return file;
  }

  public static Path root() {
    String root = System.getProperty("weir.root");
    if (root == null) {
      throw new IllegalStateException(
          "weir.root is not set; run this test through Failsafe or pass -Dweir.root=<project>");
    }
    return Path.of(root).toAbsolutePath().normalize();
  }
}
