package dev.weir.binding;

import dev.weir.expression.ExpressionException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A name that bindings remember. A login reads such names dozens of times, so each has a fixed
 * place among its thread's {@link CallStack#remembered} values, and is never searched for.
 */
record Remembered(String name, int slot) implements Supplier<@Nullable Object> {
  /** Slots outlive reloads, as a call that is under way does. */
  private static final Map<String, Remembered> BY_NAME = new ConcurrentHashMap<>();

  private static final AtomicInteger SLOTS = new AtomicInteger();

  static Remembered named(String name) {
    return BY_NAME.computeIfAbsent(name, same -> new Remembered(name, SLOTS.getAndIncrement()));
  }

  /** What the innermost enclosing call has remembered, or null. */
  @Override
  public @Nullable Object get() {
    @Nullable Object[] values = CallStack.current().remembered;
    Object value = slot < values.length ? values[slot] : null;
    if (value == JoinPoint.FAILED) {
      // Null would read as "not inside a request", and could open the gate.
      throw new ExpressionException("the remembered value \"" + name + "\" could not be read");
    }
    return value;
  }
}
