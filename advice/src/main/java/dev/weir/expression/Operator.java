package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;

/** The operators and functions that evaluate all their operands, each a static method. */
enum Operator {
  EQUAL("equal", boolean.class),
  LESS("less", boolean.class),
  LESS_OR_EQUAL("lessOrEqual", boolean.class),
  GREATER("greater", boolean.class),
  GREATER_OR_EQUAL("greaterOrEqual", boolean.class),
  TRUTH("truth", boolean.class),
  NOT("not", boolean.class),
  ADD("add", Object.class),
  NEGATE("negate", Object.class),
  INDEX("index", Object.class),
  THROW("thrown", Object.class),
  JSON("json", Object.class),
  QUOTE("quote", String.class),
  NOTE("note", Object.class),
  NOTED("noted", Object.class),
  FOLD_NAME("foldName", String.class),
  BASIC_USER("basicUser", String.class),
  BASIC_PASSWORD("basicPassword", byte[].class);

  private final String method;
  private final Class<?> result;

  Operator(String method, Class<?> result) {
    this.method = method;
    this.result = result;
  }

  Class<?> result() {
    return result;
  }

  boolean isComparison() {
    return switch (this) {
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
      default -> false;
    };
  }

  /** Returns a handle from that many objects to {@link #result}. */
  MethodHandle handle(int arity) {
    return handle(MethodType.genericMethodType(arity).changeReturnType(result));
  }

  MethodHandle handle(MethodType type) {
    return Combinators.findStatic(
        isComparison() ? Comparisons.class : Operations.class, method, type);
  }
}
