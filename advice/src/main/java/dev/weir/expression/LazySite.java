package dev.weir.expression;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A handle that is linked by its first call, and costs nothing in compiled code after that. */
final class LazySite extends MutableCallSite implements Combinators.Chooser {
  private final Supplier<MethodHandle> linker;

  private LazySite(MethodType type, Supplier<MethodHandle> linker) {
    super(type);
    this.linker = linker;
  }

  /** The type's first parameter must be {@code Object}. Racing threads may each link it. */
  static MethodHandle of(MethodType type, Supplier<MethodHandle> linker) {
    LazySite site = new LazySite(type, linker);
    site.setTarget(Combinators.choosing(type, site));
    return site.dynamicInvoker();
  }

  @Override
  public MethodHandle choose(@Nullable Object receiver) {
    MethodHandle linked = linker.get();
    setTarget(linked);
    return linked;
  }
}
