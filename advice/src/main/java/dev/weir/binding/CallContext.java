package dev.weir.binding;

import org.jspecify.annotations.Nullable;

/** What a call takes along to another thread: its remembered values and context class loader. */
final class CallContext {
  private final @Nullable Object[] remembered = CallStack.current().remembered.clone();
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
    @Nullable Object[] own = frame.stack.remembered;
    try {
      frame.stack.remembered = remembered.clone();
      task.run();
    } finally {
      frame.close();
      frame.stack.remembered = own;
    }
  }
}
