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
    for (Class<?> type : PRIMITIVES) {
      if (type.getName().equals(name)) {
        return type;
      }
    }
    return null;
  }

  /** Runs on every call, with a constant parameter: it must fold to a type check. */
  static boolean fits(Class<?> parameter, @Nullable Object value) {
    if (parameter.isPrimitive()) {
      return value != null && widens(unboxed(value.getClass()), parameter);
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

  private static boolean widens(Class<?> from, Class<?> to) {
    return from == to || (width(from) > 0 && width(from) < width(to) && to != char.class);
  }

  private static int width(Class<?> type) {
    if (type == byte.class) {
      return 1;
    } else if (type == short.class || type == char.class) {
      return 2;
    } else if (type == int.class) {
      return 3;
    } else if (type == long.class) {
      return 4;
    } else if (type == float.class) {
      return 5;
    }
    return type == double.class ? 6 : 0;
  }

  private static Class<?> unboxed(Class<?> type) {
    if (type == Integer.class) {
      return int.class;
    } else if (type == Long.class) {
      return long.class;
    } else if (type == Boolean.class) {
      return boolean.class;
    } else if (type == Double.class) {
      return double.class;
    } else if (type == Character.class) {
      return char.class;
    } else if (type == Float.class) {
      return float.class;
    } else if (type == Short.class) {
      return short.class;
    }
    return type == Byte.class ? byte.class : type;
  }
}
