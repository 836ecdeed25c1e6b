package dev.weir.binding;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a call takes along to another thread: its remembered values and context class loader. */
final class CallContext {
  private final Map<String, @Nullable Object> remembered = CallStack.current().allRemembered();
  private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

  /** For running the host's own code. */
  void run(Runnable task) {
    Thread thread = Thread.currentThread();
    ClassLoader ownLoader = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      runRemembering(task);
    } finally {
      thread.setContextClassLoader(ownLoader);
    }
  }

  /** For testing expressions on whichever thread brings a verdict; that thread is left as it is. */
  void runRemembering(Runnable task) {
    Frame frame = Frame.open();
    try {
      int index = 0;
      for (Object value : remembered.values()) {
        frame.put(index++, value);
      }
      frame.remember(remembered.keySet().toArray(new String[0]));
      task.run();
    } finally {
      frame.close();
    }
  }
}
