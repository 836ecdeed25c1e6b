package dev.weir.limit;

/** The numbers of a lockout. */
public record LockoutRule(int maxAttempts, long windowNanos, long lockoutNanos, int maxEntries) {}
