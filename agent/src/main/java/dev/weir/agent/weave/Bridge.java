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
  /** From a host class's lookup and a site's number to the site's enter and exit handles. */
  static volatile @Nullable BiFunction<MethodHandles.Lookup, Integer, MethodHandle[]> linker;

  private Bridge() {}

  public static CallSite bootstrap(
      MethodHandles.Lookup host, String name, MethodType type, int site, int part) {
    return new ConstantCallSite(handle(host, site, part));
  }

  /** Class files from before Java 7 have no {@code invokedynamic}, and call this every time. */
  public static MethodHandle handle(MethodHandles.Lookup host, int site, int part) {
    return Objects.requireNonNull(linker).apply(host, site)[part];
  }
}
