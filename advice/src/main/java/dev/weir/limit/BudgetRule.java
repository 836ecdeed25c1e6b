package dev.weir.limit;

/** The numbers of a budget. */
public record BudgetRule(int maxCalls, long windowNanos, int maxEntries) {}
