package dev.weir.config;

import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cluster} block. Credentials never stand in the file: it names the environment
 * variables that hold them.
 *
 * @param servers a {@code redis://} or {@code rediss://} URL for each host that {@code url} names
 * @param primary the name by which the servers know the primary, if they are Sentinels
 */
public record ClusterConfig(
    String url,
    List<URI> servers,
    @Nullable String primary,
    String name,
    @Nullable String usernameEnv,
    @Nullable String passwordEnv,
    @Nullable String sentinelPasswordEnv) {}
