package dev.weir.agent.cluster;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Protocol.Command;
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

  Redis(Endpoint endpoint) throws IOException, GeneralSecurityException {
    DefaultJedisClientConfig.Builder config =
        DefaultJedisClientConfig.builder()
            .serverDefaultProtocol()
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
            .timeoutMillis(TIMEOUT_MILLIS)
            .user(endpoint.username)
            .password(endpoint.password)
            .database(JedisURIHelper.getDBIndex(endpoint.url));
    if (JedisURIHelper.isRedisSSLScheme(endpoint.url)) {
      useTls(config);
    }
    int port = endpoint.url.getPort() < 0 ? Protocol.DEFAULT_PORT : endpoint.url.getPort();
    connection = new Connection(new HostAndPort(endpoint.url.getHost(), port), config.build());
  }

  /** Jedis verifies the host name unless it is given parameters that say otherwise. */
  @SuppressWarnings("deprecation") // The successor, SslOptions, starts LoggerFactory.
  private static void useTls(DefaultJedisClientConfig.Builder config)
      throws IOException, GeneralSecurityException {
    // Asking for the JVM's default context would fix it before the host has set it up.
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(clientKeys(), null, null);
    config.ssl(true).sslSocketFactory(context.getSocketFactory());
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

  /** Throws if one of the queued commands failed. */
  List<Object> awaitReplies() {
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
