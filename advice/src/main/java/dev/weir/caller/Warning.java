package dev.weir.caller;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A warning about a peer that is given once. */
final class Warning {
  private final AtomicBoolean given = new AtomicBoolean();
  private final Consumer<String> sink;
  private final String beforePeer;
  private final String afterPeer;

  Warning(Consumer<String> sink, String beforePeer, String afterPeer) {
    this.sink = sink;
    this.beforePeer = beforePeer;
    this.afterPeer = afterPeer;
  }

  boolean wasGiven() {
    return given.get();
  }

  void give(Bits peer) {
    if (wasGiven() || given.getAndSet(true)) {
      return;
    }
    try {
      sink.accept(beforePeer + new CallerId(peer.high, peer.low, null) + afterPeer);
    } catch (RuntimeException ignored) {
      // A broken log must not change who the caller is.
    }
  }
}
