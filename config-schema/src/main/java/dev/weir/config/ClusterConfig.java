package dev.weir.config;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cluster} block. Credentials never stand in the file: it names the environment
 * variables that hold them.
 */
public record ClusterConfig(
    URI url, String name, @Nullable String usernameEnv, @Nullable String passwordEnv) {}
