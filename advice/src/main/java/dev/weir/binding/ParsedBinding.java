package dev.weir.binding;

import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.ExpressionKey;
import dev.weir.config.Location;
import dev.weir.config.Text;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A binding whose expressions are parsed, and use no variable that their key does not have. */
public final class ParsedBinding {
  /** Variables that only some keys have. Elsewhere they would fail at run time, so fail now. */
  private static final List<String> SPECIAL =
      List.of("result", "thrown", "error", "name", "later", "report");

  private final BindingConfig config;

  /** By the key under which their faults are reported. */
  private final Map<String, Use> uses = new LinkedHashMap<>();

  /** An expression, where it was written, and the variables that it has beside the call's own. */
  public record Use(
      Expression expression, Location at, List<String> variables, boolean isCondition) {}

  /**
   * @throws ConfigException for an expression that cannot be right
   */
  public ParsedBinding(BindingConfig config) {
    this.config = config;
    for (Map.Entry<ExpressionKey, Text> entry : config.expressions().entrySet()) {
      ExpressionKey key = entry.getKey();
      Text text = entry.getValue();
      if (key.takesStatements()) {
        addStatements(key.key(), List.of(text, new Text("return", text.at())), variablesOf(key));
      } else {
        add(key.key(), text, variablesOf(key), key.isCondition());
      }
    }
    for (Map.Entry<String, Text> entry : config.remember().entrySet()) {
      add("remember." + entry.getKey(), entry.getValue(), List.of(), /* isCondition= */ false);
    }
    if (!config.refuse().isEmpty()) {
      addStatements("refuse", config.refuse(), List.of("error"));
    }
  }

  public BindingConfig config() {
    return config;
  }

  /** Whether it is written for several versions of its host, and may name classes of any. */
  public boolean spansVersions() {
    return config.optional() || config.preset() != null;
  }

  public Collection<Use> uses() {
    return uses.values();
  }

  /** Whether a method of this type returns before the outcome that the binding judges is known. */
  public boolean endsLater(Class<?> returnType) {
    return has(ExpressionKey.AWAIT)
        || has(ExpressionKey.WATCH)
        || CompletionStage.class.isAssignableFrom(returnType)
        || Future.class.isAssignableFrom(returnType);
  }

  /** Why the binding cannot be woven into a method of this shape, or null if it can. */
  public @Nullable String misfit(boolean isStatic, int parameterCount) {
    for (Use use : uses()) {
      for (String name : use.expression().names()) {
        if (isStatic && name.equals("this")) {
          return use.at() + " uses this, but the method is static";
        }
        if (isParameter(name) && Integer.parseInt(name.substring(1)) >= parameterCount) {
          String count = parameterCount + (parameterCount == 1 ? " parameter" : " parameters");
          return use.at() + " uses " + name + ", but the method has " + count + ", counted from $0";
        }
      }
    }
    return null;
  }

  @Nullable Use use(String key) {
    return uses.get(key);
  }

  @Nullable Expression get(ExpressionKey key) {
    Use use = use(key.key());
    return use == null ? null : use.expression();
  }

  boolean has(ExpressionKey key) {
    return config.expressions().containsKey(key);
  }

  boolean reads(ExpressionKey key, String variable) {
    Expression expression = get(key);
    return expression != null && expression.names().contains(variable);
  }

  /** A hook's terms are parsed only when they are used, so their text has to tell. */
  boolean reads(String name) {
    for (Use use : uses()) {
      if (use.expression().names().contains(name)) {
        return true;
      }
    }
    return config.hook() != null
        && name.startsWith("$")
        && config.hook().terms().values().stream().anyMatch(term -> term.value().contains(name));
  }

  /** Whether any of its expressions needs the call to have ended. */
  boolean readsOutcome() {
    for (ExpressionKey key : config.expressions().keySet()) {
      if (reads(key, "result") || reads(key, "thrown")) {
        return true;
      }
    }
    return false;
  }

  /**
   * The variables that a key has beside the call's own, in the order that its handle takes them.
   */
  List<String> variablesOf(ExpressionKey key) {
    return switch (key) {
      case WRONG, RIGHT, NEUTRAL, RUN, COST -> List.of("result", "thrown");
      case HEADER -> List.of("name");
      case AWAIT -> List.of("result");
      case WATCH -> List.of("result", "report");
      case QUOTA -> List.of("quota");
      case DEFER -> List.of("later");
      case ADDRESS, ACCOUNT, CREDENTIAL, ATTEMPT ->
          config.gate() ? List.of() : List.of("result", "thrown");
      default -> List.of();
    };
  }

  private void add(String key, Text text, List<String> variables, boolean isCondition) {
    try {
      add(key, new Use(Expression.parse(text.value()), text.at(), variables, isCondition));
    } catch (ExpressionException e) {
      throw syntaxError(text.at(), e, () -> Expression.parse(text.written()));
    }
  }

  private void addStatements(String key, List<Text> statements, List<String> variables) {
    List<String> sources = new ArrayList<>();
    for (Text statement : statements) {
      sources.add(statement.value());
    }
    Location at = statements.get(0).at();
    try {
      add(key, new Use(Expression.parseStatements(sources), at, variables, false));
    } catch (ExpressionException e) {
      throw syntaxError(
          at, e, () -> Expression.parseStatements(statements.stream().map(Text::written).toList()));
    }
  }

  /** A column means something only in the text as it was written, so that is tried first. */
  private static ConfigException syntaxError(
      Location at, ExpressionException expanded, Runnable parseWritten) {
    try {
      parseWritten.run();
    } catch (ExpressionException e) {
      return new ConfigException(at, String.valueOf(e.getMessage()));
    }
    return new ConfigException(at, "with its defined names written out, " + expanded.getMessage());
  }

  private void add(String key, Use use) {
    for (String name : use.expression().names()) {
      if (SPECIAL.contains(name) && !use.variables().contains(name)) {
        List<String> available = new ArrayList<>(List.of("this", "$0..."));
        available.addAll(use.variables());
        String fix = "This key can use " + String.join(", ", available) + " and remembered names.";
        throw new ConfigException(use.at(), "\"" + name + "\" has no value here. " + fix);
      }
    }
    uses.put(key, use);
  }

  /** A method has at most 255 parameters, so a longer number is no parameter's. */
  private static boolean isParameter(String name) {
    boolean digits = name.startsWith("$") && name.length() > 1 && name.length() <= 4;
    for (int i = 1; digits && i < name.length(); i++) {
      digits = Character.isDigit(name.charAt(i));
    }
    return digits;
  }
}
