package dev.weir.demo;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client whose {@code connect} request was accepted. */
record Login(Client client, String role, Set<String> scopes, @Nullable String deviceId) {}
