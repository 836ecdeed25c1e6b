package dev.weir.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads {@code cluster}. No message shows the URL or a variable's name: either may be a secret. */
final class ClusterReader {
  static final List<String> KEYS = List.of("url", "name", "usernameEnv", "passwordEnv");

  private static final String URL_EXAMPLE = "\"redis://redis.internal:6379\"";

  private ClusterReader() {}

  static @Nullable ClusterConfig read(@Nullable Node block) {
    if (block == null) {
      return null;
    }
    Section keys = Section.of(block, KEYS);
    URI url = url(keys.require("url", URL_EXAMPLE));
    if (keys.has("usernameEnv")) {
      keys.require("passwordEnv", "\"REDIS_PASSWORD\"");
    }
    Node name = keys.get("name");
    return new ClusterConfig(
        url,
        name == null ? "default" : Words.requireName(name.string(), name),
        variable(keys.get("usernameEnv")),
        variable(keys.get("passwordEnv")));
  }

  private static URI url(Node node) {
    String text = node.string().toLowerCase(Locale.ROOT);
    if (text.contains("@") || text.contains("?")) {
      throw node.safeError(
          "the URL may hold no credentials and no query. Put credentials in environment variables,"
              + " and name those in passwordEnv and usernameEnv.");
    }
    if (!text.startsWith("redis://") && !text.startsWith("rediss://")) {
      throw node.safeError(
          "must start with redis://, or rediss:// for TLS, as in " + URL_EXAMPLE + ".");
    }
    try {
      URI url = new URI(text);
      if (isServerAndDatabase(url)) {
        return url;
      }
    } catch (URISyntaxException malformed) {
      // Its message quotes the URL.
    }
    throw node.safeError(
        "must have the form redis://HOST[:PORT][/DATABASE], as in "
            + URL_EXAMPLE
            + ". A host name has only letters, digits, dots and hyphens.");
  }

  private static boolean isServerAndDatabase(URI url) {
    String path = url.getRawPath();
    return url.getHost() != null
        && url.getPort() != 0
        && url.getPort() <= ConfigReader.MAX_PORT
        && url.getFragment() == null
        && (path.length() <= 1 || Words.consistsOf(path.substring(1), "0123456789"));
  }

  private static @Nullable String variable(@Nullable Node node) {
    if (node == null) {
      return null;
    }
    String name = node.string();
    if (!Words.consistsOf(name, Words.LETTERS_AND_DIGITS + "_")) {
      throw node.safeError(
          "must be the name of an environment variable, as in \"REDIS_PASSWORD\": not its value,"
              + " and with no $.");
    }
    return name;
  }
}
