package dev.weir.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads the {@code imports} and {@code bindings} of the user's file or of a preset. */
final class BindingsReader {
  static final List<String> KEYS = allKeys();

  private static final String DEFAULT_SCOPE = "shared-secret";

  /** What a binding with a stack need not write. */
  private static final Map<ExpressionKey, String> FROM_STACK =
      Map.of(ExpressionKey.ADDRESS, "http.peer", ExpressionKey.HEADER, "http.headers(name)");

  private final @Nullable String preset;
  private final List<String> imports;
  private final Map<String, LimitConfig> limits;
  private final Stacks stacks;

  /** The file's names, as they are in a binding without a stack. */
  private final Expander.Names names;

  private final List<Node> items;

  BindingsReader(
      Section file,
      @Nullable String preset,
      Expander.Names names,
      Map<String, LimitConfig> limits,
      Stacks stacks) {
    this.preset = preset;
    this.imports = imports(file);
    this.limits = limits;
    this.stacks = stacks;
    this.names = names;
    this.items = file.items("bindings");
  }

  static List<BindingConfig> ofStack(Stack stack, Stacks stacks) {
    return new BindingsReader(stack.file(), Stacks.PRESET, stack.terms(), Map.of(), stacks).read();
  }

  List<BindingConfig> read() {
    List<BindingConfig> bindings = new ArrayList<>();
    for (Node item : items) {
      for (Node binding : copies(item)) {
        bindings.add(binding(binding));
      }
    }
    return List.copyOf(bindings);
  }

  /** The binding once for each combination of the values in its {@code each}. */
  static List<Node> copies(Node binding) {
    List<Node> copies = List.of(binding);
    for (Node variable : Section.ofAnyKeys(Section.ofAnyKeys(binding).get("each")).members()) {
      if (variable.items().isEmpty()) {
        throw variable.error("an empty list would leave no binding. Name values, or remove it.");
      }
      List<Node> filled = new ArrayList<>();
      for (Node copy : copies) {
        for (Node value : variable.items()) {
          filled.add(copy.replacing("${" + variable.key() + "}", value.string()));
        }
      }
      copies = filled;
    }
    return copies;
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
    MethodPattern method = MethodPattern.read(keys);
    LimitConfig limit = limit(keys);
    if (limit != null) {
      BindingRules.checkOne(keys, BindingRole.of(limit, keys), limit);
    } else {
      BindingRole.REMEMBER.rejectOtherKeys(keys);
    }
    if (keys.bool("code", false) && !keys.bool("guessable", true)) {
      throw binding.error("a one-time code is short enough to guess. Remove \"guessable\".");
    }
    Expander.Names visible = namesIn(keys);
    Node hostLock = keys.get("hostLock");
    return new BindingConfig(
        method,
        preset,
        imports,
        limit == null ? null : limit.name(),
        limit instanceof LimitConfig.Lockout ? scope(keys.get("scope")) : "",
        expressions(keys, visible),
        operations(keys, limit),
        refuse(keys.get("refuse"), visible),
        remember(keys.get("remember"), visible),
        keys.bool("gate", !keys.has("newPassword")),
        keys.bool("wait", true),
        keys.bool("guessable", true),
        keys.bool("code", false),
        keys.bool("optional", false),
        hostLock == null ? null : hostLock.string().replaceAll("\\s+", " "),
        null);
  }

  private Expander.Names namesIn(Section keys) {
    Node name = keys.get("stack");
    Node request = keys.get("request");
    if (name == null) {
      if (request != null) {
        throw request.error(
            "this needs a \"stack\" that says what kind of request it is. Add one.");
      }
      return names;
    }
    Stack stack = stacks.get(name.choice("stack", Stacks.NAMES));
    Text expression =
        request == null && stack.terms().own().names().contains(Stack.CURRENT)
            ? Expander.expand(new Text(Stack.CURRENT, name.at()), stack.terms())
            : Expander.expand(keys.require("request", "\"$0\"").text(), names);
    return names.with(stack, expression);
  }

  private @Nullable LimitConfig limit(Section keys) {
    if (!keys.has("limit") && (keys.has("remember") || keys.has("run") || keys.has("refuse"))) {
      return null;
    }
    Node name = keys.require("limit", "\"auth\"");
    LimitConfig limit = limits.get(name.string());
    if (limit == null) {
      throw name.error(
          Words.unknown("limit", name.string(), limits.keySet()) + " Or declare it in \"limits\".");
    }
    return limit;
  }

  static String scope(@Nullable Node scope) {
    return scope == null ? DEFAULT_SCOPE : Words.requireName(scope.string(), scope);
  }

  private static Map<ExpressionKey, Text> expressions(Section keys, Expander.Names names) {
    Map<ExpressionKey, Text> expressions = new EnumMap<>(ExpressionKey.class);
    Node stack = keys.get("stack");
    if (stack != null && keys.has("limit")) {
      for (Map.Entry<ExpressionKey, String> term : FROM_STACK.entrySet()) {
        expressions.put(
            term.getKey(), Expander.expand(new Text(term.getValue(), stack.at()), names));
      }
    }
    boolean isLogin = keys.has("credential") ? keys.bool("guessable", true) : keys.has("code");
    if (stack != null && isLogin && keys.bool("gate", true)) {
      expressions.put(
          ExpressionKey.BROWSER, Expander.expand(new Text("http.browser", stack.at()), names));
    }
    for (ExpressionKey key : ExpressionKey.values()) {
      Node value = keys.get(key.key());
      if (value == null) {
        continue;
      }
      expressions.put(
          key,
          key.isCondition() && value.isBoolean()
              ? new Text(Boolean.toString(value.bool()), value.at())
              : Expander.expand(key.takesStatements() ? joined(value) : value.text(), names));
    }
    return Collections.unmodifiableMap(expressions);
  }

  private static Text joined(Node statements) {
    StringJoiner all = new StringJoiner("; ");
    for (Text statement : statements.statements()) {
      all.add(statement.value().replaceFirst(";$", ""));
    }
    return new Text(all.toString(), statements.at());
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

  private static List<Text> refuse(@Nullable Node refuse, Expander.Names names) {
    List<Text> statements = new ArrayList<>();
    for (Text statement : refuse == null ? List.<Text>of() : refuse.statements()) {
      statements.add(Expander.expand(statement, names));
    }
    return List.copyOf(statements);
  }

  private static Map<String, Text> remember(@Nullable Node remember, Expander.Names names) {
    Map<String, Text> values = new LinkedHashMap<>();
    for (Node value : Section.ofAnyKeys(remember).members()) {
      String name = Definitions.requireFreeName(value.key(), value);
      if (names.own().names().contains(name)) {
        throw value.error("\"define\" has this name too, and would hide it. Rename one of them.");
      }
      values.put(name, Expander.expand(value.text(), names));
    }
    if (remember != null && values.isEmpty()) {
      throw remember.error("nothing is remembered. Name a value, as in { request: \"$0\" }.");
    }
    return Collections.unmodifiableMap(values);
  }

  private static List<String> allKeys() {
    List<String> keys = new ArrayList<>(List.of("method", "limit", "scope"));
    for (ExpressionKey key : ExpressionKey.values()) {
      keys.add(key.key());
    }
    keys.addAll(
        List.of(
            "operations", "refuse", "gate", "wait", "guessable", "code", "remember", "optional"));
    keys.addAll(List.of("hostLock", "stack", "request", "each"));
    return List.copyOf(keys);
  }
}
