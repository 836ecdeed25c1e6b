package dev.weir.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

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
          "dropwizard");
  private static final List<String> KEYS =
      List.of("$schema", "imports", "define", "exports", "bindings");

  private Presets() {}

  public static List<String> names() {
    return NAMES;
  }

  /**
   * The bindings of one preset, in file order, after those that it needs of HTTP stacks.
   *
   * @throws ConfigException if there is no such preset
   */
  public static List<BindingConfig> bindings(String name) {
    int index = Words.indexIn(NAMES, name);
    if (index < 0) {
      throw new ConfigException(Words.unknown("preset", name, NAMES));
    }
    Section none = Section.ofAnyKeys(null);
    return AllBindings.read(none, List.of(NAMES.get(index)), LimitsReader.read(null, none));
  }

  static Section file(String name) {
    return resource("presets/" + name + ".json", KEYS);
  }

  /** A config file that ships in the jar. */
  static Section resource(String path, List<String> keys) {
    try (InputStream in = Presets.class.getResourceAsStream(path)) {
      if (in == null) {
        throw new ConfigException(path + " is missing from Weir's jar. Build the jar again.");
      }
      return Section.of(TreeParser.parse(new Source(path, in.readAllBytes(), false)), keys);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
