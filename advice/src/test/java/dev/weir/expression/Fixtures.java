package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Map;

/** Links expressions against {@link Host}. */
final class Fixtures {
  static final List<String> IMPORTS =
      List.of(
          "java.util.List",
          "java.util.Map",
          "java.util.Set",
          "java.util.ArrayList",
          "java.util.HashMap",
          "java.util.Arrays",
          "java.util.Objects",
          "java.util.Collections",
          "java.time.Duration",
          "java.util.Map.Entry",
          "org.absent.Optional",
          "java.util.Optional");

  private Fixtures() {}

  static Scope scope(Variable... parameters) {
    return scope(Host.class, parameters);
  }

  static Scope scope(Class<?> host, Variable... parameters) {
    return new Scope(host, IMPORTS, List.of(parameters), Map.of(), true, closed -> {});
  }

  static Variable object(String name) {
    return new Variable(name, Object.class);
  }

  /** Returns a handle that takes {@code $0}. */
  static MethodHandle link(String source) {
    return Expression.parse(source).link(scope(object("$0")));
  }

  static Object evaluate(String source) throws Throwable {
    return evaluate(Expression.parse(source), new Host());
  }

  /** Runs with {@code $0} an int, {@code $1} a string and {@code $2} a boolean. */
  static Object evaluate(Expression expression, Host host) throws Throwable {
    Scope scope =
        scope(
            object("this"),
            new Variable("$0", int.class),
            object("$1"),
            new Variable("$2", boolean.class));
    return expression.link(scope).invokeExact((Object) host, 1000, (Object) "text", true);
  }
}
