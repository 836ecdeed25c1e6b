package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combinators from which expressions are built. */
final class Combinators {
  private Combinators() {}

  static MethodHandle findStatic(Class<?> owner, String name, MethodType type) {
    try {
      return MethodHandles.lookup().findStatic(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(owner.getName() + "." + name, e);
    }
  }

  /** Binds a static {@code boolean name(Class, Object)} to a class. */
  static MethodHandle classTest(Class<?> owner, String name, Class<?> type) {
    return findStatic(owner, name, methodType(boolean.class, Class.class, Object.class))
        .bindTo(type);
  }

  static MethodHandle isInstance(Class<?> type) {
    return classTest(Operations.class, "isInstance", type);
  }

  /** Keeps only the fault's message, because its stack trace refers to the host's classes. */
  static MethodHandle failing(List<Class<?>> parameters, ExpressionException fault) {
    MethodHandle fail =
        findStatic(Combinators.class, "fail", methodType(Object.class, String.class));
    return MethodHandles.dropArguments(fail.bindTo(fault.getMessage()), 0, parameters);
  }

  static Object fail(String message) {
    throw new ExpressionException(message);
  }

  /**
   * @param test takes an item, then the frame that {@code items} takes
   */
  static MethodHandle any(MethodHandle items, MethodHandle test) {
    int size = items.type().parameterCount();
    MethodHandle loop =
        findStatic(
            Combinators.class,
            "holdsForAny",
            methodType(boolean.class, MethodHandle.class, Object.class, Object[].class));
    MethodHandle overItems =
        loop.bindTo(test.asSpreader(Object[].class, size))
            .asCollector(Object[].class, size)
            .asType(test.type());
    return MethodHandles.foldArguments(overItems, items);
  }

  static boolean holdsForAny(MethodHandle test, @Nullable Object items, Object[] frame)
      throws Throwable {
    if (items instanceof Iterable<?> iterable) {
      for (Object item : iterable) {
        if ((boolean) test.invokeExact(item, frame)) {
          return true;
        }
      }
    } else if (items != null) {
      throw new ExpressionException("any needs an Iterable, not " + Operations.typeOf(items));
    }
    return false;
  }

  /** Boxes a primitive result, or takes the truth of a result that is not yet a boolean. */
  static MethodHandle returning(Class<?> type, MethodHandle handle) {
    if (type == boolean.class && handle.type().returnType() != boolean.class) {
      return MethodHandles.filterReturnValue(
          returning(Object.class, handle), Operator.TRUTH.handle());
    }
    return handle.asType(handle.type().changeReturnType(type));
  }

  /** Feeds the operands, which all take the frame, to the operation, from left to right. */
  static MethodHandle apply(
      MethodHandle operation, List<MethodHandle> operands, List<Class<?>> frame) {
    if (operands.size() == 1) {
      return MethodHandles.filterReturnValue(
          returning(operation.type().parameterType(0), operands.get(0)), operation);
    }
    MethodHandle applied = MethodHandles.dropArguments(operation, operands.size(), frame);
    for (int i = operands.size() - 1; i >= 0; i--) {
      MethodHandle operand = returning(operation.type().parameterType(i), operands.get(i));
      applied = MethodHandles.foldArguments(applied, i, operand);
    }
    return applied;
  }
}
