package dev.weir.limit;

/** The numbers of a lockout. */
public record LockoutRule(int maxAttempts, long windowNanos, long lockoutNanos, int maxEntries) {
  /** Wide enough for the honest devices of one network, narrow enough to end rotation. */
  private static final int FAMILY_FACTOR = 10;

  LockoutRule forFamilies() {
    return new LockoutRule(maxAttempts * FAMILY_FACTOR, windowNanos, lockoutNanos, maxEntries);
  }
}
