package dev.weir.limit.lockout;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Tells what it would cost the host if the current thread waited. */
public final class VirtualThreads {
  private static final String VIRTUAL_THREAD = "java.lang.VirtualThread";

  private static volatile Callable<Object> pinnedReason = () -> "NONE";

  private VirtualThreads() {}

  /**
   * No public API says whether a thread is pinned. The JDK's own {@code isPinned} is always true,
   * since it finds a native frame, so this asks for the reason instead.
   *
   * @param opener opens a class's package to Weir
   */
  public static void detectPinning(Consumer<Class<?>> opener) {
    try {
      Class<?> thread = Class.forName(VIRTUAL_THREAD, false, null);
      Class<?> continuation = Class.forName("jdk.internal.vm.Continuation", false, null);
      Method scope = thread.getDeclaredMethod("continuationScope");
      Method code = continuation.getDeclaredMethod("isPinned0", scope.getReturnType());
      Method reason = continuation.getDeclaredMethod("pinnedReason", int.class);
      opener.accept(thread);
      opener.accept(continuation);
      AccessibleObject.setAccessible(new Method[] {scope, code, reason}, true);
      pinnedReason = () -> reason.invoke(null, code.invoke(null, scope.invoke(null)));
    } catch (ReflectiveOperationException e) {
      // Java 21 to 23 have these methods, and only there does a monitor pin a thread.
    }
  }

  static boolean isVirtual() {
    return Thread.currentThread().getClass().getName().equals(VIRTUAL_THREAD);
  }

  /** Whether this virtual thread is inside a monitor, where it would keep its carrier. */
  static boolean isPinned() {
    try {
      return pinnedReason.call().toString().equals("MONITOR");
    } catch (Exception noReason) {
      return false;
    }
  }
}
