package dev.weir.agent.weave;

import dev.weir.jdk.Jdk;
import dev.weir.limit.lockout.VirtualThreads;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Starts Byte Buddy and defines the bridge when they are first needed. That loads hundreds of
 * classes, which a JVM with no bound class is spared.
 */
final class LazyRewriter implements Runnable {
  private final Instrumentation instrumentation;
  private final LayerSites sites;
  private boolean started;
  private volatile @Nullable Thread warming;

  LazyRewriter(Instrumentation instrumentation, LayerSites sites) {
    this.instrumentation = instrumentation;
    this.sites = sites;
  }

  /** Starts on another thread, so that the first bound class has less to wait for. */
  void warmUp(ThreadFactory threads) {
    if (warming == null) {
      Thread thread = threads.newThread(this);
      warming = thread;
      thread.start();
    }
  }

  void awaitWarmUp() {
    Thread thread = warming;
    try {
      if (thread != null) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    try {
      start();
    } catch (RuntimeException | Error ignored) {
      // The first bound class meets the same failure, and its bindings report it.
    }
  }

  byte[] rewrite(ClassFile host, List<Rewriter.Layer> layers) {
    start();
    return Rewriter.rewrite(host, layers);
  }

  /** One thread does a trial, since two that initialise the same classes can deadlock. */
  private synchronized void start() {
    if (!started) {
      ClassFile bridge =
          Objects.requireNonNull(
              ClassFile.find(Bridge.class.getClassLoader(), Bridge.class.getName()));
      Rewriter.rewrite(bridge, List.of(new Rewriter.Layer(bridge.methods().get(0), 0)));
      BridgeInstaller.install(instrumentation, bridge, sites);
      VirtualThreads.detectPinning(type -> Jdk.open(type, instrumentation));
      started = true;
    }
  }
}
