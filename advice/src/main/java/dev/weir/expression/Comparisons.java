package dev.weir.expression;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code ==} and the orderings do at run time: they compare by value, across types. */
final class Comparisons {
  private Comparisons() {}

  static boolean equal(long left, long right) {
    return left == right;
  }

  /** Small, so that the JIT inlines it and folds the tests on a constant operand. */
  static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null || (left instanceof Enum && right instanceof Enum)) {
      return left == right;
    } else if (left instanceof String text && right instanceof String) {
      return text.equals(right);
    } else if (left instanceof Boolean bool) {
      return bool.equals(right);
    } else if (left instanceof Integer number && right instanceof Integer other) {
      return number.intValue() == other.intValue();
    }
    return equalAcrossTypes(left, right);
  }

  private static boolean equalAcrossTypes(Object left, Object right) {
    if (areNumeric(left, right)) {
      return Numbers.order(number(left), number(right)) == 0;
    } else if (left instanceof Character letter && right instanceof CharSequence text) {
      return text.length() == 1 && text.charAt(0) == letter;
    } else if (left instanceof Enum<?> constant && right instanceof CharSequence text) {
      return constant.name().contentEquals(text);
    } else if (left instanceof CharSequence text) {
      if (right instanceof CharSequence other) {
        return CharSequence.compare(text, other) == 0;
      } else if (right instanceof Character || right instanceof Enum) {
        return equalAcrossTypes(right, left);
      }
    }
    return Objects.deepEquals(left, right);
  }

  /** Whether declared types show that a boolean or a number is compared with something else. */
  static boolean neverEqual(Class<?> left, Class<?> right) {
    return excludes(left, right) || excludes(right, left);
  }

  private static boolean excludes(Class<?> type, Class<?> other) {
    if (type == Boolean.class) {
      return !other.isAssignableFrom(type);
    }
    return Number.class.isAssignableFrom(type)
        && !Number.class.isAssignableFrom(other)
        && other != Object.class
        && other != Character.class
        && !other.isInterface();
  }

  static boolean less(long left, long right) {
    return left < right;
  }

  static boolean less(@Nullable Object left, @Nullable Object right) {
    return order(left, right) < 0;
  }

  static boolean lessOrEqual(long left, long right) {
    return left <= right;
  }

  static boolean lessOrEqual(@Nullable Object left, @Nullable Object right) {
    return order(left, right) <= 0;
  }

  static boolean greater(long left, long right) {
    return left > right;
  }

  static boolean greater(@Nullable Object left, @Nullable Object right) {
    return order(left, right) > 0;
  }

  static boolean greaterOrEqual(long left, long right) {
    return left >= right;
  }

  static boolean greaterOrEqual(@Nullable Object left, @Nullable Object right) {
    return order(left, right) >= 0;
  }

  /** NaN stands for no order, since it makes all four orderings false. */
  @SuppressWarnings("unchecked")
  private static double order(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Double.NaN;
    } else if (areNumeric(left, right)) {
      return Numbers.order(number(left), number(right));
    } else if (isText(left) && isText(right)) {
      return left.toString().compareTo(right.toString());
    } else if (left instanceof Comparable && family(left).isInstance(right)) {
      return ((Comparable<Object>) left).compareTo(right);
    }
    throw new ExpressionException(
        "cannot order %s and %s".formatted(Operations.typeOf(left), Operations.typeOf(right))
            + "; compare numbers, texts or two values of one Comparable class");
  }

  static boolean isText(@Nullable Object value) {
    return value instanceof CharSequence || value instanceof Character;
  }

  private static Class<?> family(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  private static boolean areNumeric(Object left, Object right) {
    return (left instanceof Number || left instanceof Character)
        && (right instanceof Number || right instanceof Character);
  }

  private static Number number(Object numeric) {
    return numeric instanceof Character letter ? Integer.valueOf(letter) : (Number) numeric;
  }
}
