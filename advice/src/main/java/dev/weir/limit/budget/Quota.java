package dev.weir.limit.budget;

/**
 * What a key has left of a budget.
 *
 * @param used may be above the limit, after a costly call or a change of plan
 * @param resetNanos until it has all of its calls again
 * @param waitNanos zero if the call that asked is admitted
 * @param start when its window opened, which tells that window from later ones
 */
public record Quota(int limit, int used, long resetNanos, long waitNanos, long start) {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  public int remaining() {
    return Math.max(0, limit - used);
  }

  /** Rounded up, so that waiting that long is enough. */
  public long resetSeconds() {
    return (resetNanos + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND;
  }

  /** Whether a client must heed this one before the other. */
  public boolean isTighterThan(Quota other) {
    return remaining() != other.remaining()
        ? remaining() < other.remaining()
        : resetNanos > other.resetNanos;
  }
}
