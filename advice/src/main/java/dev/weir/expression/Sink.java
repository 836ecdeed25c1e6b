package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a member's value goes: into a box, or straight into a comparison with a whole number.
 *
 * <p>The JIT cannot drop a box once the values of two receiver classes meet, so {@code
 * $0.getStatus() == 401} would allocate. Comparing inside each class's handle needs no box.
 */
record Sink(@Nullable Operator comparison, Number bound) {
  static final Sink BOX = new Sink(null, 0);

  private static final List<Class<?>> WHOLE =
      List.of(byte.class, short.class, int.class, long.class);

  /** Returns a sink that does the whole operation given its first operand, if there is one. */
  static @Nullable Sink completing(Node.Operation operation) {
    return operation.operator().isComparison()
            && operation.operands().get(1) instanceof Node.Literal literal
            && literal.value() instanceof Number bound
            && Numbers.isWhole(bound)
        ? new Sink(operation.operator(), bound)
        : null;
  }

  Class<?> result() {
    return comparison == null ? Object.class : boolean.class;
  }

  /** Returns a handle with the same parameters that yields {@link #result}. */
  MethodHandle drain(MethodHandle value) {
    if (comparison == null) {
      return Combinators.returning(Object.class, value);
    }
    Class<?> operand = WHOLE.contains(value.type().returnType()) ? long.class : Object.class;
    MethodHandle compare = comparison.handle(methodType(boolean.class, operand, operand));
    return MethodHandles.filterReturnValue(
        Combinators.returning(operand, value), MethodHandles.insertArguments(compare, 1, bound));
  }
}
