package dev.weir.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which values fit which parameters: Java's subtyping, unboxing and primitive widening. */
final class Conversions {
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          boolean.class,
          char.class,
          byte.class,
          short.class,
          int.class,
          long.class,
          float.class,
          double.class);

  private Conversions() {}

  static @Nullable Class<?> primitiveNamed(String name) {
    return PRIMITIVES.stream().filter(type -> type.getName().equals(name)).findAny().orElse(null);
  }

  /** Runs on every call, with a constant parameter: it must fold to a type check. */
  static boolean fits(Class<?> parameter, @Nullable Object value) {
    if (parameter.isPrimitive()) {
      return value != null && widens(value.getClass(), parameter);
    }
    return value == null || parameter.isInstance(value);
  }

  /** Orders parameters for overloading. A box counts as its primitive, so primitives come first. */
  static boolean isAsSpecific(Class<?> type, Class<?> other) {
    if (type.isPrimitive()) {
      return !other.isPrimitive() || widens(type, other);
    }
    return other.isAssignableFrom(type);
  }

  /** Nothing widens to a char or a boolean. */
  private static boolean widens(Class<?> from, Class<?> primitive) {
    return (primitive == char.class || primitive == boolean.class)
        ? rank(from) == rank(primitive)
        : rank(from) <= rank(primitive);
  }

  /** A primitive, or its box, widens to the numbers of a higher rank. */
  private static int rank(Class<?> type) {
    if (type == byte.class || type == Byte.class) {
      return 1;
    } else if (type == short.class || type == Short.class) {
      return 2;
    } else if (type == char.class || type == Character.class) {
      return 3;
    } else if (type == int.class || type == Integer.class) {
      return 4;
    } else if (type == long.class || type == Long.class) {
      return 5;
    } else if (type == float.class || type == Float.class) {
      return 6;
    } else if (type == double.class || type == Double.class) {
      return 7;
    }
    return type == boolean.class || type == Boolean.class ? 8 : Integer.MAX_VALUE;
  }
}
