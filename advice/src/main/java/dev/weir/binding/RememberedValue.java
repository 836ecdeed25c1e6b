package dev.weir.binding;

import dev.weir.expression.ExpressionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a name that an enclosing call on this thread remembered.
 *
 * @param name interned
 */
record RememberedValue(String name) implements Supplier<@Nullable Object> {
  @Override
  public @Nullable Object get() {
    Object value = CallStack.current().remembered(name);
    if (value == JoinPoint.FAILED) {
      // Null would read as "not inside a request", and could open the gate.
      throw new ExpressionException("the remembered value \"" + name + "\" could not be read");
    }
    return value;
  }
}
