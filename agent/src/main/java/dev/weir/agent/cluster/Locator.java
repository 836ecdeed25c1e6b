package dev.weir.agent.cluster;

import static dev.weir.agent.cluster.Redis.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisMovedDataException;

/**
 * Finds the primary that has a cluster's keys, by asking a Sentinel or any node. The keys share one
 * hash tag, so one node of a Redis Cluster has them all. A failover ends the connection or fails
 * its next command, and the search then starts again.
 */
final class Locator {
  /** Those that the URL names, and the nodes that these have named. They are asked in turn. */
  private final List<HostAndPort> known = new ArrayList<>();

  private String url = "";

  Redis connect(Endpoint endpoint) {
    List<HostAndPort> named = endpoint.servers();
    if (!url.equals(endpoint.config().url())) {
      url = endpoint.config().url();
      known.clear();
      known.addAll(named);
    }
    for (int tries = 1; ; tries++) {
      HostAndPort server = known.get(0);
      Collections.rotate(known, -1);
      try {
        String primary = endpoint.config().primary();
        return open(endpoint, primary == null ? server : ask(endpoint, server, primary), true);
      } catch (JedisException e) {
        if (tries == named.size()) {
          throw e;
        }
      }
    }
  }

  private static HostAndPort ask(Endpoint endpoint, HostAndPort sentinel, String primary) {
    try (Redis redis = new Redis(endpoint.config(), sentinel, /* isSentinel= */ true)) {
      List<?> address = redis.list(Command.SENTINEL, "get-master-addr-by-name", primary);
      if (address.isEmpty()) {
        throw new JedisException("the Sentinel at " + sentinel + " knows no primary of that name");
      }
      return new HostAndPort(text(address.get(0)), Integer.parseInt(text(address.get(1))));
    }
  }

  private Redis open(Endpoint endpoint, HostAndPort server, boolean followsRedirection) {
    Redis redis = new Redis(endpoint.config(), server, /* isSentinel= */ false);
    try {
      learnNodes(redis, server);
      redis.call(Command.GET, Store.prefixOf(endpoint.name()) + "secret");
      if ("slave".equals(redis.info().get("role"))) {
        throw new JedisException(server + " is a read-only replica, not the primary");
      }
      return redis;
    } catch (RuntimeException e) {
      redis.close();
      if (followsRedirection && e instanceof JedisMovedDataException moved) {
        HostAndPort owner = moved.getTargetNode();
        return open(endpoint, address(owner.getHost(), owner.getPort(), server), false);
      }
      throw e;
    }
  }

  /** The node that the URL names may be the one that fails. */
  private void learnNodes(Redis redis, HostAndPort server) {
    if (redis.callIfAllowed(Command.CLUSTER, "SLOTS") instanceof List<?> ranges) {
      for (Object range : ranges) {
        // A range is its first slot, its last, and then its nodes.
        for (Object item : ((List<?>) range).subList(2, ((List<?>) range).size())) {
          List<?> node = (List<?>) item;
          String host = node.get(0) == null ? "" : text(node.get(0));
          HostAndPort address = address(host, ((Long) node.get(1)).intValue(), server);
          if (!known.contains(address)) {
            known.add(address);
          }
        }
      }
    }
  }

  /** A node that gives no host means the one by which it was reached. */
  private static HostAndPort address(String host, int port, HostAndPort asked) {
    return new HostAndPort(host.isEmpty() ? asked.getHost() : host, port);
  }
}
