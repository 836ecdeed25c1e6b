package dev.weir.http;

import dev.weir.config.ConfigException;
import dev.weir.config.LoginConfig;
import dev.weir.config.Text;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import dev.weir.expression.Scope;
import dev.weir.expression.StaticScope;
import dev.weir.expression.Variable;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A login's {@code when}, {@code right} or {@code wrong}. */
public record Condition(MethodHandle handle, Set<String> names) {
  private static final List<Variable> VARIABLES =
      List.of(
          new Variable("request", Values.class),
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

  /** Checks all of a login's. */
  public static void check(LoginConfig login) {
    login.conditions().forEach(Condition::of);
    Text when = login.when();
    if (when != null
        && !Collections.disjoint(of(when).names, Set.of("status", "location", "body"))) {
      throw new ConfigException(
          when.at(), "it is tested before there is a response. Use field(name).");
    }
  }

  boolean readsBody() {
    return names.contains("body");
  }

  boolean holdsFor(@Nullable Values request, @Nullable Response response) throws Throwable {
    if (response == null) {
      return (boolean) handle.invoke(request, null, null, null, null);
    }
    String location = names.contains("location") ? response.header("Location") : null;
    String body = readsBody() ? response.body() : null;
    return (boolean) handle.invoke(request, response.status(), location, body, response);
  }
}
