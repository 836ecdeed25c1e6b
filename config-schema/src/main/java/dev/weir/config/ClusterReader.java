package dev.weir.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code cluster}. No message shows the URL or a variable's name: either may be a secret. */
final class ClusterReader {
  static final List<String> KEYS =
      List.of("url", "name", "usernameEnv", "passwordEnv", "sentinelPasswordEnv");

  private static final String URL_EXAMPLE = "\"redis://redis.internal:6379\"";

  private static final String SENTINEL_EXAMPLE =
      "\"redis-sentinel://one:26379,two:26379#mymaster\"";

  /** The scheme, whether it is Sentinel's, the hosts, the database and the primary's name. */
  private static final Pattern URL =
      Pattern.compile("(?is)(rediss?)(-sentinel)?://([^/#]*)([^#]*)(?:#(.*))?");

  private ClusterReader() {}

  static @Nullable ClusterConfig read(@Nullable Node block) {
    if (block == null) {
      return null;
    }
    Section keys = Section.of(block, KEYS);
    Node node = keys.require("url", URL_EXAMPLE);
    Matcher url = split(node);
    List<URI> servers = new ArrayList<>();
    for (String host : url.group(3).split(",", -1)) {
      servers.add(server(url.group(1) + "://" + host.strip() + url.group(4), node));
    }
    if (keys.has("usernameEnv")) {
      keys.require("passwordEnv", "\"REDIS_PASSWORD\"");
    }
    Node name = keys.get("name");
    return new ClusterConfig(
        node.string(),
        List.copyOf(servers),
        url.group(5),
        name == null ? "default" : Words.requireName(name.string(), name),
        variable(keys.get("usernameEnv")),
        variable(keys.get("passwordEnv")),
        variable(keys.get("sentinelPasswordEnv")));
  }

  private static Matcher split(Node node) {
    String text = node.string();
    if (text.contains("@") || text.contains("?")) {
      throw node.safeError(
          "the URL may hold no credentials and no query. Put credentials in environment variables,"
              + " and name those in passwordEnv and usernameEnv.");
    }
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      throw node.safeError(
          "must start with redis://, or rediss:// for TLS, as in " + URL_EXAMPLE + ".");
    }
    String primary = url.group(5);
    if ((url.group(2) == null) != (primary == null)
        || (primary != null && !primary.matches("[!-~]+"))) {
      throw node.safeError(
          "a URL of Sentinels, and no other, ends with the primary's name, as in "
              + SENTINEL_EXAMPLE
              + ".");
    }
    return url;
  }

  private static URI server(String text, Node node) {
    try {
      URI url = new URI(text.toLowerCase(Locale.ROOT));
      if (url.getHost() != null
          && url.getPort() != 0
          && url.getPort() <= ConfigReader.MAX_PORT
          && url.getRawPath().matches("/?\\d*")) {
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

  private static @Nullable String variable(@Nullable Node node) {
    if (node != null && !node.string().matches("\\w+")) {
      throw node.safeError(
          "must be the name of an environment variable, as in \"REDIS_PASSWORD\": not its value,"
              + " and with no $.");
    }
    return node == null ? null : node.string();
  }
}
