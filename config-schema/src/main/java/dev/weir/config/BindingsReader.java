package dev.weir.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code imports} and {@code bindings} of the user's file or of a preset.
 *
 * @param names the file's names, as they are in a binding without a stack
 */
record BindingsReader(
    Section file,
    @Nullable String preset,
    Expander.Names names,
    Map<String, LimitConfig> limits,
    Stacks stacks) {
  static final List<String> KEYS = allKeys();

  private static final String DEFAULT_SCOPE = "shared-secret";

  static List<BindingConfig> ofStack(Stack stack, Stacks stacks) {
    return new BindingsReader(stack.file(), Stacks.PRESET, stack.terms(), Map.of(), stacks).read();
  }

  List<BindingConfig> read() {
    List<String> imports = imports();
    List<BindingConfig> bindings = new ArrayList<>();
    for (Node item : file.items("bindings")) {
      for (Node binding : copies(item)) {
        bindings.add(binding(binding, imports));
      }
    }
    return List.copyOf(bindings);
  }

  /** The binding once for each combination of the values in its {@code each}. */
  static List<Node> copies(Node binding) {
    List<Node> copies = List.of(binding);
    for (Node variable : Section.ofAnyKeys(binding).section("each").members()) {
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

  private List<String> imports() {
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
        String fix = "Import one, and write the other in full.";
        throw item.error("this has the same simple name as " + rival + ". " + fix);
      }
      imports.add(name);
    }
    return List.copyOf(imports);
  }

  private BindingConfig binding(Node binding, List<String> imports) {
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
    if (name == null && request != null) {
      throw request.error("this needs a \"stack\" that says what kind of request it is. Add one.");
    } else if (name == null) {
      return names;
    }
    Stack stack = stacks.get(name.choice("stack", Stacks.NAMES));
    Text expression =
        request == null && stack.terms().own().names().contains(Stack.CURRENT)
            ? term(Stack.CURRENT, name, stack.terms())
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
    // What a binding with a stack need not write.
    if (stack != null && keys.has("limit")) {
      expressions.put(ExpressionKey.ADDRESS, term("http.peer", stack, names));
      expressions.put(ExpressionKey.HEADER, term("http.headers(name)", stack, names));
    }
    boolean isLogin = keys.has("credential") ? keys.bool("guessable", true) : keys.has("code");
    if (stack != null && isLogin && keys.bool("gate", true)) {
      expressions.put(ExpressionKey.BROWSER, term("http.browser", stack, names));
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
              : Expander.expand(key.takesStatements() ? value.script() : value.text(), names));
    }
    return Collections.unmodifiableMap(expressions);
  }

  private static Text term(String term, Node stack, Expander.Names names) {
    return Expander.expand(new Text(term, stack.at()), names);
  }

  private static List<String> operations(Section keys, @Nullable LimitConfig limit) {
    Node list = keys.get("operations");
    if (list == null) {
      return limit != null && keys.has("operation") ? limit.traits().operations() : List.of();
    }
    if (list.items().isEmpty()) {
      throw list.error("an empty list would match no call. Name operations, or [\"*\"] for all.");
    }
    return list.items().stream().map(Node::string).toList();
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
