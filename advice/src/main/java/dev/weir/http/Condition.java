package dev.weir.http;

import dev.weir.config.ConfigException;
import dev.weir.config.Text;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import dev.weir.expression.Scope;
import dev.weir.expression.StaticScope;
import dev.weir.expression.Variable;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A login's {@code right} or {@code wrong}. */
public record Condition(MethodHandle handle, Set<String> names) {
  private static final List<Variable> VARIABLES =
      List.of(
          new Variable("status", Integer.class),
          new Variable("location", String.class),
          new Variable("body", String.class),
          new Variable("response", Response.class));

  /**
   * Checks and links it.
   *
   * @throws ConfigException if it cannot be evaluated
   */
  public static Condition of(Text text) {
    try {
      Expression expression = Expression.parse(text.value());
      Map<String, Class<?>> types =
          VARIABLES.stream().collect(Collectors.toMap(Variable::name, Variable::type));
      StaticScope declared = new StaticScope(Object.class, List.of(), types, false);
      for (String message : expression.asCondition().check(declared)) {
        if (!message.startsWith(Expression.NOTE)) {
          throw new ExpressionException(message);
        }
      }
      Scope scope = new Scope(Object.class, List.of(), VARIABLES, Map.of(), false, type -> {});
      return new Condition(expression.linkCondition(scope), expression.names());
    } catch (ExpressionException e) {
      throw new ConfigException(text.at(), String.valueOf(e.getMessage()));
    }
  }

  boolean readsBody() {
    return names.contains("body");
  }

  boolean holdsFor(Response response) throws Throwable {
    String location = names.contains("location") ? response.header("Location") : null;
    String body = readsBody() ? response.body() : null;
    return (boolean) handle.invoke(response.status(), location, body, response);
  }
}
