package dev.weir.policy;

/** A key of a concurrency limit that has no slot left. The rest is as in {@link RefusedKey}. */
public record FullKey(String limit, String id, String name) {}
