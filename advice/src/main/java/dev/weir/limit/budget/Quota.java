package dev.weir.limit.budget;

/**
 * What a key has left of a budget.
 *
 * @param resetNanos until it has all of its calls again
 * @param waitNanos zero if the call that asked is admitted
 * @param start when its window opened, which tells that window from later ones
 */
public record Quota(int limit, int remaining, long resetNanos, long waitNanos, long start) {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** Rounded up, so that waiting that long is enough. */
  public long resetSeconds() {
    return (resetNanos + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND;
  }

  /** Whether a client must heed this one before the other. */
  public boolean isTighterThan(Quota other) {
    return remaining != other.remaining
        ? remaining < other.remaining
        : resetNanos > other.resetNanos;
  }
}
