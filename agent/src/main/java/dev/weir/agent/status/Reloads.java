package dev.weir.agent.status;

import org.jspecify.annotations.Nullable;

/**
 * How reloads have gone.
 *
 * @param problem why the files as they stand are not in force; null if they are
 */
public record Reloads(long applied, long failed, @Nullable String problem) {}
