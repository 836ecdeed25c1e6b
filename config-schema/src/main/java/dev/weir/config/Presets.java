package dev.weir.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** The bindings that ship in the jar. Each preset is a config file beside this class. */
public final class Presets {
  private static final List<String> NAMES =
      List.of(
          "spring-security",
          "spring-webflux",
          "tomcat",
          "jetty",
          "vertx",
          "jdk-httpserver",
          "kafka",
          "artemis",
          "cassandra",
          "mina-sshd",
          "keycloak",
          "trino",
          "solr",
          "dropwizard",
          "shiro",
          "quarkus",
          "micronaut",
          "wildfly",
          "password-checks");
  private static final List<String> KEYS =
      List.of("$schema", "imports", "define", "exports", "bindings");

  private Presets() {}

  public static List<String> names() {
    return NAMES;
  }

  static Section file(String name) {
    return resource("presets/" + name + ".json", KEYS);
  }

  /** A config file that ships in the jar. */
  static Section resource(String path, List<String> keys) {
    return Section.of(TreeParser.parse(new Source(path, bytesOf(path), false)), keys);
  }

  static byte[] bytesOf(String path) {
    try (InputStream in = Presets.class.getResourceAsStream(path)) {
      return Objects.requireNonNull(in, path).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
