package dev.weir.policy;

/**
 * A key that a limit has refused of late, or would have in shadow mode.
 *
 * @param id the key's digest, which {@link KeyedLimit#unlock} takes
 * @param name its parts, safe to print, and without any header's value
 * @param refusals since it was listed
 */
public record RefusedKey(String limit, String id, String name, long refusals) {}
