package dev.weir.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The HTTP stacks that one reading of a config has met. Each is a file beside this class, which
 * defines the stack's terms, and has its hooks and the bindings that remember what the terms need.
 */
final class Stacks {
  static final List<String> NAMES =
      List.of(
          "servlet tomcat jetty jetty9 undertow webflux vertx micronaut helidon jdk".split(" "));

  /** Stands for the preset in a stack's own bindings. */
  static final String PRESET = "stacks";

  private static final List<String> KEYS =
      List.of("extends", "define", "accessors", "bindings", "hooks");

  private static final Pattern KEPT_NAME = Pattern.compile("'dev\\.weir\\.\\w+'");

  private final Map<String, Section> files = new HashMap<>();
  private final Map<String, Stack> loaded = new LinkedHashMap<>();

  Stack get(String name) {
    Stack stack = loaded.get(name);
    if (stack == null) {
      Section file = file(name);
      stack =
          new Stack(
              name,
              new Expander.Names(termsOf(file), Map.of(), this, null),
              accessorsOf(file),
              file);
      loaded.put(name, stack);
    }
    return stack;
  }

  private Definitions termsOf(Section file) {
    Node base = file.get("extends");
    Definitions inherited = base == null ? new Definitions() : termsOf(file(base.string()));
    return inherited.add(file.get("define"));
  }

  private Section accessorsOf(Section file) {
    Node base = file.get("extends");
    Section own = Section.ofAnyKeys(file.get("accessors"));
    return base == null ? own : own.over(accessorsOf(file(base.string())));
  }

  private Section file(String name) {
    Section file = files.get(name);
    if (file == null) {
      file = Presets.resource("stacks/" + name + ".json", KEYS);
      files.put(name, file);
    }
    return file;
  }

  /**
   * The bindings, after those of the stacks that serve them. The others would cost every request a
   * little, for nothing.
   */
  List<BindingConfig> beneath(List<BindingConfig> bindings) {
    Set<String> distinct = new HashSet<>();
    for (BindingConfig binding : bindings) {
      distinct.addAll(binding.sources());
    }
    StringBuilder sources = new StringBuilder(String.join(" ", distinct));
    List<BindingConfig> all = new ArrayList<>();
    // Reading one stack's bindings may load further stacks.
    for (int i = 0; i < loaded.size(); i++) {
      all.addAll(BindingsReader.ofStack(List.copyOf(loaded.values()).get(i), this));
    }
    for (BindingConfig binding : all) {
      // It may itself need what another remembers.
      sources.append(runsFor(binding, sources) ? String.join(" ", binding.sources()) : "");
    }
    all.removeIf(binding -> !runsFor(binding, sources) && !remembersFor(binding, sources));
    all.addAll(bindings);
    return List.copyOf(all);
  }

  /** What a stack runs, it runs for a value that it keeps with the request under a quoted name. */
  private static boolean runsFor(BindingConfig binding, StringBuilder sources) {
    Text run = binding.expressions().get(ExpressionKey.RUN);
    Matcher name = KEPT_NAME.matcher(run == null ? "" : run.value());
    return name.find() && sources.indexOf(name.group()) >= 0;
  }

  /** A stack's remembered names begin with a $, which no other word in a source does. */
  private static boolean remembersFor(BindingConfig binding, StringBuilder sources) {
    for (String name : binding.remember().keySet()) {
      if (sources.indexOf(name) >= 0) {
        return true;
      }
    }
    return false;
  }
}
