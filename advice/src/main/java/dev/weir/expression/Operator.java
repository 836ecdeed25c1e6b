package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;

/** The operators and functions that evaluate all their operands, each a static method. */
enum Operator {
  EQUAL("equal", 2, boolean.class),
  LESS("less", 2, boolean.class),
  LESS_OR_EQUAL("lessOrEqual", 2, boolean.class),
  GREATER("greater", 2, boolean.class),
  GREATER_OR_EQUAL("greaterOrEqual", 2, boolean.class),
  TRUTH("truth", 1, boolean.class),
  NOT("not", 1, boolean.class),
  ADD("add", 2, Object.class),
  NEGATE("negate", 1, Object.class),
  INDEX("index", 2, Object.class),
  THROW("thrown", 1, Object.class),
  JSON("json", 1, Object.class),
  QUOTE("quote", 1, String.class),
  NOTE("note", 3, Object.class),
  NOTED("noted", 2, Object.class),
  FOLD_NAME("foldName", 1, String.class),
  BASIC_USER("basicUser", 1, String.class),
  BASIC_PASSWORD("basicPassword", 1, byte[].class);

  /** Those that an expression calls by their method's name. */
  static final List<Operator> FUNCTIONS =
      List.of(JSON, QUOTE, NOTE, NOTED, FOLD_NAME, BASIC_USER, BASIC_PASSWORD);

  final String method;
  final int arity;
  final Class<?> result;

  Operator(String method, int arity, Class<?> result) {
    this.method = method;
    this.arity = arity;
    this.result = result;
  }

  boolean isComparison() {
    return switch (this) {
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
      default -> false;
    };
  }

  /** Returns a handle from its operands, as objects, to {@link #result}. */
  MethodHandle handle() {
    return handle(MethodType.genericMethodType(arity).changeReturnType(result));
  }

  MethodHandle handle(MethodType type) {
    return Combinators.findStatic(
        isComparison() ? Comparisons.class : Operations.class, method, type);
  }
}
