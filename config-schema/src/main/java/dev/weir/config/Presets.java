package dev.weir.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The bindings that ship in the jar. Each preset is a config file beside this class. */
public final class Presets {
  private static final List<String> NAMES =
      List.of("spring-security", "spring-webflux", "tomcat", "jetty", "vertx", "jdk-httpserver");
  private static final List<String> KEYS = List.of("$schema", "imports", "bindings");

  private Presets() {}

  public static List<String> names() {
    return NAMES;
  }

  /**
   * The bindings of one preset, in file order.
   *
   * @throws ConfigException if there is no such preset
   */
  public static List<BindingConfig> bindings(String name) {
    int index = Words.indexIn(NAMES, name);
    if (index < 0) {
      throw new ConfigException(Words.unknown("preset", name, NAMES));
    }
    return bindings(NAMES.get(index), LimitsReader.read(null, Section.ofAnyKeys(null)));
  }

  static List<BindingConfig> bindings(String name, Map<String, LimitConfig> limits) {
    String resource = "presets/" + name + ".json";
    try (InputStream in = Presets.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new ConfigException(resource + " is missing from Weir's jar. Build the jar again.");
      }
      Node root = TreeParser.parse(new Source(resource, in.readAllBytes(), false));
      return BindingsReader.read(Section.of(root, KEYS), name, limits);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
