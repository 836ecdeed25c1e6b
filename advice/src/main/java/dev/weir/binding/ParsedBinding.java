package dev.weir.binding;

import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.ExpressionKey;
import dev.weir.config.Hook;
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
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A binding whose expressions are parsed, and use no variable that their key does not have. */
public final class ParsedBinding {
  /** Variables that only some keys have. Elsewhere they would fail at run time, so fail now. */
  private static final List<String> SPECIAL =
      List.of("result", "thrown", "error", "name", "later", "report");

  /** A method has at most 255 parameters, so a longer number is no parameter's. */
  private static final Pattern PARAMETER = Pattern.compile("\\$\\d{1,3}");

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
    config.expressions().forEach(this::add);
    config.remember().forEach((name, text) -> add("remember." + name, text, List.of(), false));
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
        if (PARAMETER.matcher(name).matches()
            && Integer.parseInt(name.substring(1)) >= parameterCount) {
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
    Hook hook = config.hook();
    return hook == null
        ? uses().stream().anyMatch(use -> use.expression().names().contains(name))
        : name.startsWith("$")
            && hook.terms().values().stream().anyMatch(term -> term.value().contains(name));
  }

  /** Whether any of its expressions needs the call to have ended. */
  boolean readsOutcome() {
    return reads("result") || reads("thrown");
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

  private void add(ExpressionKey key, Text text) {
    if (key.takesStatements()) {
      addStatements(key.key(), List.of(text, new Text("return", text.at())), variablesOf(key));
    } else {
      add(key.key(), text, variablesOf(key), key.isCondition());
    }
  }

  private void add(String key, Text text, List<String> variables, boolean isCondition) {
    Expression expression = parse(List.of(text), sources -> Expression.parse(sources.get(0)));
    add(key, new Use(expression, text.at(), variables, isCondition));
  }

  private void addStatements(String key, List<Text> statements, List<String> variables) {
    Expression expression = parse(statements, Expression::parseStatements);
    add(key, new Use(expression, statements.get(0).at(), variables, /* isCondition= */ false));
  }

  @SuppressWarnings("ReturnValueIgnored") // The second parse is for its fault.
  private static Expression parse(List<Text> texts, Function<List<String>, Expression> parser) {
    try {
      return parser.apply(texts.stream().map(Text::value).toList());
    } catch (ExpressionException expanded) {
      String problem = "with its defined names written out, " + expanded.getMessage();
      try {
        parser.apply(texts.stream().map(Text::written).toList());
      } catch (ExpressionException written) {
        // A column means something only in the text as it was written, so that fault comes first.
        problem = String.valueOf(written.getMessage());
      }
      throw new ConfigException(texts.get(0).at(), problem);
    }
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
}
