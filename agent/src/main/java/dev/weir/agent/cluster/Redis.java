package dev.weir.agent.cluster;

import dev.weir.config.ClusterConfig;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.JedisURIHelper;
import redis.clients.jedis.util.SafeEncoder;

/**
 * One connection. Replies are byte arrays, longs, nulls and lists of those.
 *
 * <p>It keeps to Jedis' bare {@link Connection}. The layers above that register pools with JMX and
 * start SLF4J's {@code LoggerFactory}, which prints warnings and obeys the host's properties.
 */
final class Redis implements AutoCloseable {
  /** A server that takes longer than this is as good as gone. */
  private static final int TIMEOUT_MILLIS = 2000;

  private final Connection connection;
  private int unanswered;

  Redis(ClusterConfig cluster, HostAndPort address, boolean isSentinel) {
    URI url = cluster.servers().get(0);
    var config = DefaultJedisClientConfig.builder().serverDefaultProtocol();
    config.clientSetInfoConfig(ClientSetInfoConfig.DISABLED).timeoutMillis(TIMEOUT_MILLIS);
    if (isSentinel) {
      config.password(valueOf(cluster.sentinelPasswordEnv()));
    } else {
      config.user(valueOf(cluster.usernameEnv())).password(valueOf(cluster.passwordEnv()));
      config.database(JedisURIHelper.getDBIndex(url));
    }
    if (JedisURIHelper.isRedisSSLScheme(url)) {
      useTls(config);
    }
    connection = new Connection(address, config.build());
  }

  private static @Nullable String valueOf(@Nullable String variable) {
    return variable == null ? null : System.getenv(variable);
  }

  /** Jedis verifies the host name unless it is given parameters that say otherwise. */
  @SuppressWarnings("deprecation") // The successor, SslOptions, starts LoggerFactory.
  private static void useTls(DefaultJedisClientConfig.Builder config) {
    try {
      // Asking for the JVM's default context would fix it before the host has set it up.
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(clientKeys(), null, null);
      config.ssl(true).sslSocketFactory(context.getSocketFactory());
    } catch (IOException | GeneralSecurityException e) {
      throw new JedisException(e);
    }
  }

  /** The client certificate that the JVM's default context would offer. */
  private static KeyManager @Nullable [] clientKeys() throws IOException, GeneralSecurityException {
    String file = System.getProperty("javax.net.ssl.keyStore", "");
    if (file.isEmpty()) {
      return null;
    }
    char[] password = System.getProperty("javax.net.ssl.keyStorePassword", "").toCharArray();
    KeyStore store =
        KeyStore.getInstance(
            System.getProperty("javax.net.ssl.keyStoreType", KeyStore.getDefaultType()));
    // NONE is the JDK's word for keys that are not in a file, such as a hardware token's.
    try (InputStream in = file.equals("NONE") ? null : new FileInputStream(file)) {
      store.load(in, password);
    }
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    return keys.getKeyManagers();
  }

  /** Sends a command without waiting for its reply. */
  void queue(Command command, Object... arguments) {
    connection.sendCommand(
        command, Arrays.stream(arguments).map(Redis::bytes).toArray(byte[][]::new));
    unanswered++;
  }

  private static byte[] bytes(Object argument) {
    return argument instanceof byte[] raw ? raw : SafeEncoder.encode(argument.toString());
  }

  static String text(Object reply) {
    return SafeEncoder.encode((byte[]) reply);
  }

  @Nullable Object call(Command command, Object... arguments) {
    queue(command, arguments);
    List<Object> replies = awaitReplies();
    return replies.get(replies.size() - 1);
  }

  /** Null if the server lacks the command, or this user may not run it. */
  @Nullable Object callIfAllowed(Command command, Object... arguments) {
    try {
      return call(command, arguments);
    } catch (JedisDataException refused) {
      return null;
    }
  }

  /** The server's figures by name, or none if it does not tell them. */
  Map<String, String> info() {
    Object reply = callIfAllowed(Command.INFO);
    return (reply == null ? "" : text(reply))
        .lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, later) -> first));
  }

  /** The replies to the queued commands, or null if the server had no memory for one of them. */
  @Nullable List<Object> awaitRepliesUnlessFull() {
    try {
      return awaitReplies();
    } catch (JedisDataException e) {
      if (String.valueOf(e.getMessage()).startsWith("OOM")) {
        return null;
      }
      throw e;
    }
  }

  /** Gives the server so much longer to answer. */
  void allowWaiting(long millis) {
    connection.setSoTimeout(TIMEOUT_MILLIS + (int) millis);
  }

  /** Throws if one of the queued commands failed. */
  private List<Object> awaitReplies() {
    List<Object> replies = connection.getMany(unanswered);
    unanswered = 0;
    for (Object reply : replies) {
      if (reply instanceof RuntimeException error) {
        throw error;
      }
    }
    return replies;
  }

  /** For a command that answers with a list, or with null for an empty one. */
  List<?> list(Command command, Object... arguments) {
    Object reply = call(command, arguments);
    return reply == null ? List.of() : (List<?>) reply;
  }

  @Override
  public void close() {
    connection.close();
  }
}
