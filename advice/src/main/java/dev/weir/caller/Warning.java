package dev.weir.caller;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A warning about an address. It is logged once, and stands until it has faded, naming the latest
 * one seen.
 */
final class Warning {
  /** A proxy that sends a tenth of the requests is missed by this many looks once in 850 times. */
  private static final int LOOKS_TO_FADE = 64;

  private final AtomicBoolean given = new AtomicBoolean();
  private final Consumer<String> log;
  private final String template;

  /** Guarded by this, and updated in place so that a call allocates nothing. */
  private final Bits latest = new Bits(0, 0);

  /** It stands while this is above zero. Written under the lock. */
  private volatile int looksLeft;

  /**
   * @param template has {@code ADDRESS} wherever the address belongs
   */
  Warning(Consumer<String> log, String template) {
    this.log = log;
    this.template = template;
  }

  /** Costs one read once the warning stands, so every call may give it. */
  void give(long high, long low) {
    if (looksLeft < LOOKS_TO_FADE) {
      renew(high, low);
    }
  }

  /** Keeps one stray client that came first from hiding the proxy that sends most requests. */
  void renew(long high, long low) {
    synchronized (this) {
      latest.set(high, low);
      looksLeft = LOOKS_TO_FADE;
    }
    if (!given.getAndSet(true)) {
      try {
        log.accept(about(high, low));
      } catch (RuntimeException ignored) {
        // A broken log must not change who the caller is.
      }
    }
  }

  /** Takes what a look has found. Any client can send a header, but a proxy keeps sending it. */
  void noteLook(boolean hasSign, Bits address) {
    if (hasSign) {
      renew(address.high, address.low);
    } else if (looksLeft > 0) {
      // Threads must not meet at the lock of a warning that has faded.
      synchronized (this) {
        looksLeft = Math.max(0, looksLeft - 1);
      }
    }
  }

  synchronized @Nullable String text() {
    return looksLeft > 0 ? about(latest.high, latest.low) : null;
  }

  private String about(long high, long low) {
    return template.replace("ADDRESS", new CallerId(high, low, null).toString());
  }
}
