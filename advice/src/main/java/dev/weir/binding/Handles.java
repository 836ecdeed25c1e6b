package dev.weir.binding;

import dev.weir.policy.Limit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The few ways in which layers join method handles. */
final class Handles {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  static final MethodHandle NOT_NULL = find(Objects.class, "nonNull");

  private Handles() {}

  /** The one method of that name, with its reference types erased as in woven code. */
  static MethodHandle find(Class<?> owner, String name) {
    for (Method method : owner.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        return erased(method);
      }
    }
    throw new NoSuchMethodError(name);
  }

  static MethodHandle erased(Method method) {
    try {
      MethodHandle handle = LOOKUP.unreflect(method);
      return handle.asType(handle.type().erase());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method.getName(), e);
    }
  }

  static MethodHandle bound(Object receiver, String name) {
    return find(receiver.getClass(), name).bindTo(receiver);
  }

  static MethodHandle isOn(Limit limit) {
    return find(Limit.class, "isOn").bindTo(limit);
  }

  /**
   * {@code p -> target(first(p), second(p)...)}. The call comes last in any list of parameters, so
   * a source that takes fewer than the first is given the last ones.
   */
  static MethodHandle feed(MethodHandle target, MethodHandle... sources) {
    MethodType all = sources[0].type();
    MethodHandle fed = MethodHandles.dropArguments(target, sources.length, all.parameterList());
    for (int i = sources.length - 1; i >= 0; i--) {
      int skipped = all.parameterCount() - sources[i].type().parameterCount();
      fed = MethodHandles.foldArguments(fed, i, after(skipped, sources[i]));
    }
    return fed;
  }

  /** Gives a handle the parameters of {@code type}; it sees the first ones only. */
  static MethodHandle leading(MethodHandle handle, MethodType type) {
    int used = handle.type().parameterCount();
    return MethodHandles.dropArguments(
        handle, used, type.parameterList().subList(used, type.parameterCount()));
  }

  /** Puts {@code count} ignored parameters before those of a handle. */
  static MethodHandle after(int count, MethodHandle handle) {
    return MethodHandles.dropArguments(
        handle, 0, Collections.<Class<?>>nCopies(count, Object.class));
  }

  static MethodHandle constant(@Nullable Object value, MethodType type) {
    return leading(MethodHandles.constant(type.returnType(), value), type);
  }

  /** Calls a handle that the JIT cannot take for a constant, and so compiles by itself. */
  static MethodHandle outOfLine(MethodHandle target) {
    MethodHandle read = bound(new AtomicReference<>(target), "get");
    return MethodHandles.foldArguments(
        MethodHandles.exactInvoker(target.type()),
        read.asType(MethodType.methodType(MethodHandle.class)));
  }

  /** Returns the parameter at {@code index}. */
  static MethodHandle parameter(int index, MethodType type) {
    return leading(after(index, MethodHandles.identity(Object.class)), type);
  }

  /** Runs {@code action} if the test holds, and otherwise returns null. */
  static MethodHandle onlyIf(MethodHandle test, MethodHandle action) {
    return MethodHandles.guardWithTest(test, action, constant(null, action.type()));
  }

  /** {@code p -> test(v = value(p)) ? body(v, p) : null} */
  static MethodHandle let(MethodHandle value, MethodHandle test, MethodHandle body) {
    return MethodHandles.foldArguments(onlyIf(test, body), value);
  }

  /** Packs the parameters of {@code type} into the last parameter of {@code target}, an array. */
  static MethodHandle collecting(MethodHandle target, MethodType type) {
    int last = target.type().parameterCount() - 1;
    return target
        .asType(target.type().changeParameterType(last, Object[].class))
        .asCollector(Object[].class, type.parameterCount() - last)
        .asType(type);
  }

  /** Returns all the parameters of {@code type} as an array. */
  static MethodHandle array(MethodType type) {
    return collecting(MethodHandles.identity(Object.class), type);
  }
}
