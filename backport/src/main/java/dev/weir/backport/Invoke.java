package dev.weir.backport;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.stream.IntStream;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Backports for {@code java.lang.invoke}. */
public final class Invoke {
  private Invoke() {}

  /** An explicit cast turns null into zero, false or nothing. */
  @Stub(ref = @Ref("java/lang/invoke/MethodHandles"))
  public static MethodHandle empty(MethodType type) {
    MethodHandle zero =
        MethodHandles.explicitCastArguments(
            MethodHandles.constant(Object.class, null), methodType(type.returnType()));
    return MethodHandles.dropArguments(zero, 0, type.parameterList());
  }

  @Stub(ref = @Ref("java/lang/invoke/MethodHandles"))
  public static MethodHandle dropReturn(MethodHandle target) {
    return target.asType(target.type().changeReturnType(void.class));
  }

  /** The cleanup runs either as a handler that throws again, or on the target's result. */
  @Stub(ref = @Ref("java/lang/invoke/MethodHandles"))
  public static MethodHandle tryFinally(MethodHandle target, MethodHandle cleanup) {
    Class<?> result = target.type().returnType();
    List<Class<?>> parameters = target.type().parameterList();
    int count = cleanup.type().parameterCount();
    int taken = count - (result == void.class ? 1 : 2);
    MethodHandle onAll =
        MethodHandles.dropArguments(cleanup, count, parameters.subList(taken, parameters.size()));
    MethodHandle onFailure =
        result == void.class ? onAll : foldArguments(onAll, 1, empty(methodType(result)));
    MethodHandle rethrow =
        MethodHandles.dropArguments(
            MethodHandles.throwException(result, Throwable.class), 1, parameters);
    MethodHandle handler = MethodHandles.foldArguments(rethrow, dropReturn(onFailure));
    return MethodHandles.foldArguments(
        onAll.bindTo(null), MethodHandles.catchException(target, Throwable.class, handler));
  }

  /** Java 8 folds only at the front, so the arguments before the position wait at the back. */
  @Stub(ref = @Ref("java/lang/invoke/MethodHandles"))
  public static MethodHandle foldArguments(MethodHandle target, int at, MethodHandle combiner) {
    MethodHandle folded = MethodHandles.foldArguments(rotated(target, at), combiner);
    return rotated(folded, folded.type().parameterCount() - at);
  }

  /** A handle that takes the target's first arguments last. */
  private static MethodHandle rotated(MethodHandle target, int moved) {
    MethodType type = target.type();
    int count = type.parameterCount();
    return MethodHandles.permuteArguments(
        target,
        type.dropParameterTypes(0, moved)
            .appendParameterTypes(type.parameterList().subList(0, moved)),
        IntStream.range(0, count).map(i -> (i + count - moved) % count).toArray());
  }

  @Stub
  public static Class<?> lastParameterType(MethodType type) {
    return type.parameterCount() == 0 ? void.class : type.parameterType(type.parameterCount() - 1);
  }
}
