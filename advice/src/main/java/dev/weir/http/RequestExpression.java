package dev.weir.http;

import dev.weir.config.ConfigException;
import dev.weir.config.LimitConfig;
import dev.weir.config.LoginConfig;
import dev.weir.config.Text;
import dev.weir.config.WeirConfig;
import dev.weir.expression.Expression;
import dev.weir.expression.ExpressionException;
import dev.weir.expression.Scope;
import dev.weir.expression.StaticScope;
import dev.weir.expression.Variable;
import java.lang.invoke.MethodHandle;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A login's {@code when}, {@code right} or {@code wrong}, or a limit's {@code cost}. */
public record RequestExpression(MethodHandle handle, Set<String> names) {
  private static final List<Variable> VARIABLES =
      List.of(
          new Variable("request", Object.class),
          new Variable("status", Integer.class),
          new Variable("location", String.class),
          new Variable("body", String.class),
          new Variable("response", Response.class));

  static RequestExpression condition(Text text) {
    return link(text, /* isCondition= */ true);
  }

  static RequestExpression value(Text text) {
    return link(text, /* isCondition= */ false);
  }

  private static RequestExpression link(Text text, boolean isCondition) {
    try {
      Expression expression = Expression.parse(text.value());
      Map<String, Class<?>> types =
          VARIABLES.stream().collect(Collectors.toMap(Variable::name, Variable::type));
      StaticScope declared = new StaticScope(Object.class, List.of(), types, false);
      for (String message : (isCondition ? expression.asCondition() : expression).check(declared)) {
        if (!message.startsWith(Expression.NOTE)) {
          throw new ExpressionException(message);
        }
      }
      if (!isCondition && expression.isTest(declared)) {
        throw new ExpressionException("a cost is a number. Write it as in: status >= 500 ? 0 : 1");
      }
      Scope scope = new Scope(Object.class, List.of(), VARIABLES, Map.of(), false, type -> {});
      return new RequestExpression(
          isCondition ? expression.linkCondition(scope) : expression.link(scope),
          expression.names());
    } catch (ExpressionException e) {
      throw new ConfigException(text.at(), String.valueOf(e.getMessage()));
    }
  }

  /**
   * Checks all of a config's.
   *
   * @throws ConfigException if one cannot be evaluated
   */
  public static void check(WeirConfig config) {
    config.logins().forEach(RequestExpression::check);
    for (LimitConfig limit : config.limits().values()) {
      if (limit instanceof LimitConfig.Budget budget) {
        Optional.ofNullable(budget.quota().cost()).ifPresent(RequestExpression::value);
      }
    }
  }

  private static void check(LoginConfig login) {
    login.conditions().forEach(RequestExpression::condition);
    Text when = login.when();
    if (when != null
        && !Collections.disjoint(condition(when).names, Set.of("status", "location", "body"))) {
      throw new ConfigException(
          when.at(), "it is tested before there is a response. Use field(name).");
    }
  }

  boolean readsBody() {
    return names.contains("body");
  }

  boolean holdsFor(@Nullable Values request, @Nullable Response response) throws Throwable {
    return Boolean.TRUE.equals(valueFor(request, response));
  }

  @Nullable Object valueFor(@Nullable Object request, @Nullable Response response)
      throws Throwable {
    if (response == null) {
      return handle.invoke(request, null, null, null, null);
    }
    String location = names.contains("location") ? response.header("Location") : null;
    String body = readsBody() ? response.body() : null;
    return handle.invoke(request, response.status(), location, body, response);
  }
}
