package dev.weir.limit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.Semaphore;

/** Bounds the host's threads that wait for a permit, in all lockouts together. */
public final class BlockedThreads {
  /** With one caller's ten checks, that leaves a quarter of a servlet container's 200 threads. */
  static final int MOST = 144;

  private final Semaphore places = new Semaphore(MOST);

  boolean tryBlock() {
    return places.tryAcquire();
  }

  void unblock() {
    places.release();
  }

  /** A virtual thread comes from no pool, so its wait takes nothing from other requests. */
  static boolean isVirtual() {
    try {
      return (boolean) Virtual.TEST.invokeExact(Thread.currentThread());
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Linked at the first wait. Java 17 has no such threads. */
  private static final class Virtual {
    static final MethodHandle TEST = find();

    private static MethodHandle find() {
      MethodType test = MethodType.methodType(boolean.class);
      try {
        return MethodHandles.publicLookup().findVirtual(Thread.class, "isVirtual", test);
      } catch (ReflectiveOperationException e) {
        return MethodHandles.empty(test.appendParameterTypes(Thread.class));
      }
    }
  }
}
