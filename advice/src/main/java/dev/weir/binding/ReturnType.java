package dev.weir.binding;

import dev.weir.expression.ExpressionException;
import dev.weir.expression.Thrown;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What a woven method can return. A value that it cannot would fail in the host's own code. */
record ReturnType(Class<?> type, Class<?> boxed) {
  ReturnType(Class<?> type) {
    this(type, MethodType.methodType(type).wrap().returnType());
  }

  /** Whether it is a kind of future that Weir can make itself. */
  boolean takesFuture() {
    return type != Object.class && type.isAssignableFrom(CompletableFuture.class);
  }

  /** A finished future stands in for null, which no caller of an asynchronous method expects. */
  @SuppressWarnings("FutureReturnValueIgnored") // The host takes it.
  @Nullable Object zero() {
    if (takesFuture()) {
      return CompletableFuture.completedFuture(null);
    }
    return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
  }

  /** {@link #fit} as a filter for an expression's value. */
  MethodHandle fitting() {
    return Handles.bound(this, "fit");
  }

  @Nullable Object fit(@Nullable Object value) {
    if (boxed.isInstance(value)
        || value instanceof Thrown
        || (value == null && !type.isPrimitive())) {
      return value;
    }
    if (type == void.class) {
      return null;
    }
    Object converted = value instanceof Number number ? convert(number) : null;
    if (converted == null) {
      throw new ExpressionException(
          "it gives "
              + (value == null ? "null" : "a " + value.getClass().getName())
              + ", but the method returns "
              + type.getTypeName());
    }
    return converted;
  }

  /** The language has no casts, so a number takes the type that the method needs. */
  private @Nullable Object convert(Number number) {
    return switch (boxed.getName()) {
      case "java.lang.Long" -> number.longValue();
      case "java.lang.Integer" -> number.intValue();
      case "java.lang.Short" -> number.shortValue();
      case "java.lang.Byte" -> number.byteValue();
      case "java.lang.Double" -> number.doubleValue();
      case "java.lang.Float" -> number.floatValue();
      default -> null;
    };
  }
}
