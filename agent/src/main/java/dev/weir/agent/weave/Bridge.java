package dev.weir.agent.weave;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one class that woven code calls. This is its template: {@link BridgeInstaller} defines a copy
 * in {@code java.lang}, which every class loader and module can see. It may use JDK types only.
 */
public final class Bridge {
  // The places of a site's handles.
  static final int ENTER = 0;
  static final int EXIT = 1;

  /** From a host class's lookup and a site's number to the site's enter and exit handles. */
  static volatile @Nullable BiFunction<MethodHandles.Lookup, Integer, MethodHandle[]> linker;

  private Bridge() {}

  /**
   * The JVM keeps a call site's target for as long as its code can run. The entry's target holds
   * both handles, so that a call can still link its exit after its site has been dropped.
   */
  public static CallSite bootstrap(
      MethodHandles.Lookup host, String name, MethodType type, int site, int part) {
    MethodHandle[] handles = Objects.requireNonNull(linker).apply(host, site);
    MethodHandle target = handles[part].asType(type);
    return new ConstantCallSite(
        part == ENTER
            ? MethodHandles.dropArguments(target, 0, Object.class).bindTo(handles)
            : target);
  }

  /** Class files from before Java 7 have no {@code invokedynamic}, and call this every time. */
  public static MethodHandle handle(MethodHandles.Lookup host, int site, int part) {
    return Objects.requireNonNull(linker).apply(host, site)[part];
  }
}
