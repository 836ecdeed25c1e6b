package dev.weir.caller;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A warning about an address. It is logged once, and then stands, naming the latest one seen. */
final class Warning {
  private final AtomicBoolean given = new AtomicBoolean();
  private final Consumer<String> log;
  private final String template;

  /** Guarded by this, and updated in place so that a call allocates nothing. */
  private final Bits latest = new Bits(0, 0);

  /**
   * @param template has {@code ADDRESS} wherever the address belongs
   */
  Warning(Consumer<String> log, String template) {
    this.log = log;
    this.template = template;
  }

  /** Costs one read once the warning stands, so every call may give it. */
  void give(long high, long low) {
    if (!given.get()) {
      renew(high, low);
    }
  }

  /** Keeps one stray client that came first from hiding the proxy that sends most requests. */
  void renew(long high, long low) {
    synchronized (this) {
      latest.set(high, low);
    }
    if (!given.getAndSet(true)) {
      try {
        log.accept(about(high, low));
      } catch (RuntimeException ignored) {
        // A broken log must not change who the caller is.
      }
    }
  }

  synchronized @Nullable String text() {
    return given.get() ? about(latest.high, latest.low) : null;
  }

  private String about(long high, long low) {
    return template.replace("ADDRESS", new CallerId(high, low, null).toString());
  }
}
