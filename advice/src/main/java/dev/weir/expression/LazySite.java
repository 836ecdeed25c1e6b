package dev.weir.expression;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A handle that is linked by its calls, and costs nothing in compiled code once it is. */
abstract class LazySite extends MutableCallSite {
  private static final MethodHandle CHOOSE =
      Combinators.findStatic(
          LazySite.class, "choose", methodType(MethodHandle.class, LazySite.class, Object.class));

  /** The type's first parameter must be {@code Object}. */
  LazySite(MethodType type) {
    super(type);
    MethodHandle chooser = Privileged.of(CHOOSE.bindTo(this));
    setTarget(MethodHandles.foldArguments(MethodHandles.exactInvoker(type), chooser));
  }

  /** Links at the first call. Racing threads may each do so. */
  static MethodHandle of(MethodType type, Supplier<MethodHandle> linker) {
    return new LazySite(type) {
      @Override
      MethodHandle handleFor(@Nullable Object receiver) {
        MethodHandle linked = linker.get();
        setTarget(linked);
        return linked;
      }
    }.dynamicInvoker();
  }

  /** Picks the handle that serves a call which the site's target does not serve by itself yet. */
  abstract MethodHandle handleFor(@Nullable Object receiver);

  static MethodHandle choose(LazySite site, @Nullable Object receiver) {
    return site.handleFor(receiver);
  }
}
