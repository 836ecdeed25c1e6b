package dev.weir.agent.cluster;

import dev.weir.config.ClusterConfig;
import dev.weir.config.ConfigException;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cluster's server, the credentials that its config names, and the limits shared there. */
final class Endpoint {
  final URI url;
  final String name;
  final @Nullable String username;
  final @Nullable String password;
  final List<SharedLimit> limits;

  Endpoint(ClusterConfig config, List<SharedLimit> limits) {
    this.limits = limits;
    url = config.url();
    name = config.name();
    username = read("usernameEnv", config.usernameEnv());
    password = read("passwordEnv", config.passwordEnv());
  }

  private static @Nullable String read(String key, @Nullable String variable) {
    if (variable == null) {
      return null;
    }
    String value = System.getenv(variable);
    if (value == null || value.isEmpty()) {
      // The variable is not named: a password may have been written in its place.
      throw new ConfigException(
          "cluster."
              + key
              + " names an environment variable that is unset or empty. Set it for the server's"
              + " process, or remove the key.");
    }
    return value;
  }

  /** A failure's root cause, fit to print. A server's error can quote the command that it got. */
  String describe(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null || cause.getSuppressed().length > 0) {
      cause = cause.getCause() != null ? cause.getCause() : cause.getSuppressed()[0];
    }
    String text = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    int quotation = text.indexOf(", with args beginning with");
    return (quotation < 0 ? text : text.substring(0, quotation)).replaceAll("[^ -~]", "?");
  }

  @Override
  public String toString() {
    return "cluster " + name + " at " + url;
  }
}
