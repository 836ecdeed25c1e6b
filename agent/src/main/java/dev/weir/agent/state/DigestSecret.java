package dev.weir.agent.state;

import dev.weir.limit.Digest;
import dev.weir.policy.Limits;

/**
 * The secret under which the limits digest accounts, places and budget keys. A stored digest means
 * nothing under another secret, so the secret is stored too, and whoever reads it adopts it.
 */
public final class DigestSecret {
  private final Limits limits;
  private volatile long value;

  public DigestSecret(Limits limits, long value) {
    this.limits = limits;
    this.value = value;
  }

  public long value() {
    return value;
  }

  public synchronized void adopt(long stored) {
    value = stored;
    giveToLimits();
  }

  /** Due after each config, which may have added limits. */
  public synchronized void giveToLimits() {
    Digest digest = new Digest(value);
    limits.all().forEach(limit -> limit.hashWith(digest));
  }
}
