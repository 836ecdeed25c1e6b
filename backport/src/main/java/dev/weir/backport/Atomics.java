package dev.weir.backport;

import java.util.concurrent.atomic.AtomicLongArray;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Backports for the memory orders of Java 9. Each gives at least the order that is asked for. */
public final class Atomics {
  private Atomics() {}

  @Stub
  public static long getPlain(AtomicLongArray array, int index) {
    return array.get(index);
  }

  @Stub
  public static void setPlain(AtomicLongArray array, int index, long value) {
    array.lazySet(index, value);
  }

  @Stub
  public static long getAcquire(AtomicLongArray array, int index) {
    return array.get(index);
  }
}
