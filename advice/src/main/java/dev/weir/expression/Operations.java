package dev.weir.expression;

import dev.weir.limit.lockout.Names;
import dev.weir.policy.WeakIdentityMap;
import java.lang.reflect.Array;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the operators and functions other than comparisons do at run time. */
final class Operations {
  /** What bindings tell each other about the host's objects, which are left as they are. */
  private static final WeakIdentityMap<Map<Object, Object>> NOTES = new WeakIdentityMap<>();

  private Operations() {}

  static boolean truth(@Nullable Object value) {
    if (value instanceof Boolean bool) {
      return bool;
    } else if (value == null) {
      return false;
    }
    throw new ExpressionException(notACondition(typeOf(value)));
  }

  static String notACondition(String type) {
    return "a condition must be true, false or null, but it is a "
        + type
        + "; compare it, as in x != null";
  }

  static boolean not(@Nullable Object value) {
    return !truth(value);
  }

  static boolean isInstance(Class<?> type, @Nullable Object value) {
    return type.isInstance(value);
  }

  static @Nullable Object read(Supplier<@Nullable Object> ambient) {
    return ambient.get();
  }

  static @Nullable Object add(@Nullable Object left, @Nullable Object right) {
    if (Comparisons.isText(left) || Comparisons.isText(right)) {
      return String.valueOf(left).concat(String.valueOf(right));
    } else if (left == null || right == null) {
      return null;
    } else if (left instanceof Number a && right instanceof Number b) {
      return sum(a, b);
    }
    throw new ExpressionException(
        "cannot add " + typeOf(left) + " and " + typeOf(right) + "; to join them start with '' +");
  }

  private static Number sum(Number a, Number b) {
    if (Numbers.isWhole(a) && Numbers.isWhole(b)) {
      long sum = a.longValue() + b.longValue();
      return a instanceof Long || b instanceof Long ? Long.valueOf(sum) : narrow(sum);
    } else if (Numbers.isExact(a) && Numbers.isExact(b)) {
      return Numbers.toDecimal(a).add(Numbers.toDecimal(b));
    }
    return a.doubleValue() + b.doubleValue();
  }

  static @Nullable Object negate(@Nullable Object value) {
    if (value == null) {
      return null;
    } else if (value instanceof Number number) {
      if (Numbers.isWhole(number)) {
        long negated = -number.longValue();
        return number instanceof Long ? Long.valueOf(negated) : narrow(negated);
      } else if (Numbers.isExact(number)) {
        return Numbers.toDecimal(number).negate();
      }
      return -number.doubleValue();
    }
    throw new ExpressionException("cannot negate a " + typeOf(value) + "; it must be a number");
  }

  /** Returns an Integer if the value fits one, or else a Long. */
  static Number narrow(long value) {
    if (value == (int) value) {
      return (int) value;
    }
    return value;
  }

  static @Nullable Object index(@Nullable Object target, @Nullable Object key) {
    if (target == null || key == null) {
      return null;
    } else if (target instanceof Map<?, ?> map) {
      return map.get(key);
    } else if (key instanceof Number number && Numbers.isWhole(number)) {
      long i = number.longValue();
      if (target instanceof List<?> list) {
        return i >= 0 && i < list.size() ? list.get((int) i) : null;
      } else if (target instanceof Object[] array) {
        return i >= 0 && i < array.length ? array[(int) i] : null;
      } else if (target.getClass().isArray()) {
        return i >= 0 && i < Array.getLength(target) ? Array.get(target, (int) i) : null;
      }
    }
    throw new ExpressionException(
        "cannot index a %s with a %s".formatted(typeOf(target), typeOf(key))
            + "; [] takes a Map and a key, or an array or List and a whole number");
  }

  static Object thrown(@Nullable Object value) {
    if (value instanceof Throwable exception) {
      return new Thrown(exception);
    }
    throw new ExpressionException("throw needs a Throwable, not " + typeOf(value));
  }

  static @Nullable Object json(@Nullable Object text) {
    return text == null ? null : JsonReader.read(text);
  }

  static String quote(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    String text = value.toString();
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c >= ' ' && c <= '~') {
        quoted.append(c);
      } else {
        // Plain ASCII survives any charset, and holds no control character or line separator.
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
    }
    return quoted.append('"').toString();
  }

  static @Nullable String foldName(@Nullable Object name) {
    return name == null ? null : Names.fold(name.toString());
  }

  static @Nullable String basicUser(@Nullable Object header) {
    return BasicHeader.user(String.valueOf(header));
  }

  static byte @Nullable [] basicPassword(@Nullable Object header) {
    return BasicHeader.password(String.valueOf(header));
  }

  /** A null value erases the note, and takes no memory where there is none. */
  static @Nullable Object note(@Nullable Object object, Object name, @Nullable Object value) {
    return object == null || (value == null && noted(object, name) == null)
        ? null
        : NOTES.putIfAbsent(object, new ConcurrentHashMap<>()).compute(name, (same, old) -> value);
  }

  static @Nullable Object noted(@Nullable Object object, Object name) {
    Map<Object, Object> notes = object == null ? null : NOTES.get(object);
    return notes == null ? null : notes.get(name);
  }

  /** Describes a value for a message without showing it, as it may be a credential. */
  static String typeOf(@Nullable Object value) {
    return value == null ? "null" : value.getClass().getTypeName();
  }
}
