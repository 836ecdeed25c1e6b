package dev.weir.agent.cluster;

import dev.weir.config.ClusterConfig;
import dev.weir.config.ConfigException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** A cluster's servers, and the limits shared there. The credentials that it names are set. */
record Endpoint(ClusterConfig config, List<SharedLimit> limits) {
  Endpoint {
    requireSet("usernameEnv", config.usernameEnv());
    requireSet("passwordEnv", config.passwordEnv());
    requireSet("sentinelPasswordEnv", config.sentinelPasswordEnv());
  }

  String name() {
    return config.name();
  }

  List<HostAndPort> servers() {
    int usual = config.primary() == null ? Protocol.DEFAULT_PORT : Protocol.DEFAULT_SENTINEL_PORT;
    return config.servers().stream()
        .map(url -> new HostAndPort(url.getHost(), url.getPort() < 0 ? usual : url.getPort()))
        .toList();
  }

  List<Feed> feeds() {
    return limits.stream().flatMap(limit -> limit.feeds().stream()).toList();
  }

  private static void requireSet(String key, @Nullable String variable) {
    if (variable != null && Objects.requireNonNullElse(System.getenv(variable), "").isEmpty()) {
      // The variable is not named: a password may have been written in its place.
      throw new ConfigException(
          "cluster."
              + key
              + " names an environment variable that is unset or empty. Set it for the server's"
              + " process, or remove the key.");
    }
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
    return "cluster " + name() + " at " + config.url();
  }
}
