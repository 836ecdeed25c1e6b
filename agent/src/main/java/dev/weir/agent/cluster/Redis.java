package dev.weir.agent.cluster;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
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
 * One connection. Replies are strings, longs, nulls and lists of those.
 *
 * <p>It keeps to Jedis' bare {@link Connection}. The layers above that register pools with JMX and
 * start SLF4J's {@code LoggerFactory}, which prints warnings and obeys the host's properties.
 */
final class Redis implements AutoCloseable {
  /** A server that takes longer than this is as good as gone. */
  private static final int TIMEOUT_MILLIS = 2000;

  private final Connection connection;
  private int unanswered;

  Redis(Endpoint endpoint) throws GeneralSecurityException {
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
      throws GeneralSecurityException {
    // Asking for the JVM's default context would fix it before the host has set it up.
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, null, null);
    config.ssl(true).sslSocketFactory(context.getSocketFactory());
  }

  /** Sends a command with the next {@link #call}, which throws if this one failed. */
  void queue(Command command, Object... arguments) {
    connection.sendCommand(
        command, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    unanswered++;
  }

  @Nullable Object call(Command command, Object... arguments) {
    queue(command, arguments);
    List<Object> replies = connection.getMany(unanswered);
    unanswered = 0;
    for (Object reply : replies) {
      if (reply instanceof RuntimeException error) {
        throw error;
      }
    }
    return SafeEncoder.encodeObject(replies.get(replies.size() - 1));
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
