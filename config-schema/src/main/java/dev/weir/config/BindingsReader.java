package dev.weir.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the {@code imports} and {@code bindings} of the user's file or of a preset. */
final class BindingsReader {
  static final List<String> KEYS = allKeys();

  private static final String DEFAULT_SCOPE = "shared-secret";

  /** The variables and keywords of the expression language. */
  private static final List<String> RESERVED =
      List.of(
          "this result thrown error name later report true false null new let return throw instanceof"
              .split(" "));

  private final @Nullable String preset;
  private final List<String> imports;
  private final Map<String, LimitConfig> limits;

  private BindingsReader(
      @Nullable String preset, List<String> imports, Map<String, LimitConfig> limits) {
    this.preset = preset;
    this.imports = imports;
    this.limits = limits;
  }

  static List<BindingConfig> read(
      Section file, @Nullable String preset, Map<String, LimitConfig> limits) {
    BindingsReader reader = new BindingsReader(preset, imports(file), limits);
    List<BindingConfig> bindings = new ArrayList<>();
    for (Node binding : file.items("bindings")) {
      bindings.add(reader.binding(binding));
    }
    return List.copyOf(bindings);
  }

  private static List<String> imports(Section file) {
    List<String> imports = new ArrayList<>();
    Map<String, String> bySimpleName = new HashMap<>();
    for (Node item : file.items("imports")) {
      String name = item.string();
      if (!Words.isClassName(name)) {
        throw item.error(
            Words.quote(name)
                + " is not a class name. Import each class by its full name, as in"
                + " \"java.util.Optional\".");
      }
      String rival = bySimpleName.put(name.substring(name.lastIndexOf('.') + 1), name);
      if (rival != null && !rival.equals(name)) {
        throw item.error(
            "this has the same simple name as "
                + rival
                + ". Import one, and write the other in full.");
      }
      imports.add(name);
    }
    return List.copyOf(imports);
  }

  private BindingConfig binding(Node binding) {
    Section keys = Section.of(binding, KEYS);
    MethodPattern method =
        MethodPatterns.read(keys.require("method", binding, MethodPatterns.EXAMPLE));
    LimitConfig limit = limit(binding, keys);
    if (limit == null) {
      BindingRole.REMEMBER.rejectOtherKeys(keys);
    } else {
      BindingRules.checkOne(binding, keys, BindingRole.of(limit, keys), limit);
    }
    return new BindingConfig(
        method,
        preset,
        imports,
        limit == null ? null : limit.name(),
        limit instanceof LimitConfig.Lockout ? scope(keys.get("scope")) : "",
        expressions(keys),
        operations(keys, limit),
        refuse(keys.get("refuse")),
        remember(keys.get("remember")),
        keys.bool("gate", true),
        keys.bool("wait", true),
        keys.bool("guessable", true),
        keys.bool("optional", false));
  }

  private @Nullable LimitConfig limit(Node binding, Section keys) {
    Node remember = keys.get("remember");
    if (remember != null) {
      if (keys.has("limit")) {
        throw remember.error(
            "a binding either remembers or has a \"limit\". Split it into two bindings.");
      }
      return null;
    }
    Node name = keys.require("limit", binding, "\"auth\"");
    LimitConfig limit = limits.get(name.string());
    if (limit == null) {
      throw name.error(
          Words.unknown("limit", name.string(), limits.keySet()) + " Or declare it in \"limits\".");
    }
    return limit;
  }

  private static String scope(@Nullable Node scope) {
    return scope == null ? DEFAULT_SCOPE : Words.requireName(scope.string(), scope);
  }

  private static Map<ExpressionKey, Text> expressions(Section keys) {
    Map<ExpressionKey, Text> expressions = new EnumMap<>(ExpressionKey.class);
    for (ExpressionKey key : ExpressionKey.values()) {
      Node value = keys.get(key.key());
      if (value == null) {
        continue;
      }
      expressions.put(
          key,
          key.isCondition() && value.isBoolean()
              ? new Text(Boolean.toString(value.bool()), value.at())
              : value.text());
    }
    return Collections.unmodifiableMap(expressions);
  }

  private static List<String> operations(Section keys, @Nullable LimitConfig limit) {
    Node list = keys.get("operations");
    if (list == null) {
      return limit != null && keys.has("operation") ? limit.traits().operations() : List.of();
    }
    if (list.items().isEmpty()) {
      throw list.error("an empty list would match no call. Name operations, or [\"*\"] for all.");
    }
    List<String> globs = new ArrayList<>();
    for (Node glob : list.items()) {
      globs.add(glob.string());
    }
    return List.copyOf(globs);
  }

  private static List<Text> refuse(@Nullable Node refuse) {
    if (refuse == null) {
      return List.of();
    }
    List<Text> statements = new ArrayList<>();
    for (Node statement : refuse.isList() ? refuse.items() : List.of(refuse)) {
      statements.add(statement.text());
    }
    if (statements.isEmpty()) {
      throw refuse.error("the list is empty. End it with a return or throw, or remove the key.");
    }
    return List.copyOf(statements);
  }

  private static Map<String, Text> remember(@Nullable Node remember) {
    Map<String, Text> values = new LinkedHashMap<>();
    for (Node value : Section.ofAnyKeys(remember).members()) {
      String name = value.key();
      if (!Words.isIdentifier(name)) {
        throw value.error("an expression could not name this. Use a Java identifier: request.");
      }
      if (RESERVED.contains(name) || isArgument(name)) {
        throw value.error(
            Words.quote(name)
                + " is reserved: it has a meaning in expressions. Pick another name.");
      }
      values.put(name, value.text());
    }
    if (remember != null && values.isEmpty()) {
      throw remember.error("nothing is remembered. Name a value, as in { request: \"$0\" }.");
    }
    return Collections.unmodifiableMap(values);
  }

  private static boolean isArgument(String name) {
    return name.startsWith("$") && Words.consistsOf(name.substring(1), "0123456789");
  }

  private static List<String> allKeys() {
    List<String> keys = new ArrayList<>(List.of("method", "limit", "scope"));
    for (ExpressionKey key : ExpressionKey.values()) {
      keys.add(key.key());
    }
    keys.addAll(
        List.of("operations", "refuse", "gate", "wait", "guessable", "remember", "optional"));
    return List.copyOf(keys);
  }
}
