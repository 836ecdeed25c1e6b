package dev.weir.agent.cluster;

import dev.weir.config.ClusterConfig;
import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Clock;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Watchlist;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * This process as one replica among several. Every decision is still made by the local limits; two
 * threads carry what happens to them.
 *
 * <pre>
 * limit -> Outbox -> Sender -> the limit's stream in Redis -> Receiver -> another replica's limit
 * </pre>
 *
 * <p>A stream, read from its start, always gives its limit's whole state. It is never cut to a
 * length. When it has doubled, one replica <em>rewrites</em> it: that replica appends all that its
 * limit holds, and only then drops the entries that it had read before. So Redis keeps what the
 * limits keep, under their own caps, and needs no rules of its own for what a flood may displace.
 *
 * <p>A rewrite consists of changes that can be applied twice, so every reader simply applies it. It
 * is also the one remedy for any loss: a dropped event, a failover, or an emptied server. {@link
 * Rewrite} says what it does when Redis is short of {@link Room}.
 */
public final class Cluster implements AutoCloseable {
  /** Time at a shutdown for the last changes, and for a rewrite if some were dropped. */
  private static final long FAREWELL_MILLIS = 10_000;

  private final Limits limits;
  private final Clock clock;
  private final Health health;
  private final Outbox outbox;
  private final Link sending;
  private final Link receiving;
  private volatile @Nullable Endpoint endpoint;

  /** They outlive reloads, because they remember what their limits have already been given. */
  private final Map<Limit, SharedLimit> members = new HashMap<>();

  private String name = "";

  /**
   * @param clock the one that the limits read
   */
  public Cluster(Limits limits, Clock clock, Logger log, ThreadFactory threads) {
    this.limits = limits;
    this.clock = clock;
    health = new Health(log);
    outbox = new Outbox(health);
    Sender sender = new Sender(outbox, new SharedSecret(limits), clock, health);
    sending = new Link(sender, clock, health, threads);
    receiving = new Link(new Receiver(outbox, health), clock, health, threads);
  }

  /**
   * Finds what {@link #configure} would refuse, and changes nothing.
   *
   * @throws dev.weir.config.ConfigException if a credential's variable is not set
   */
  public static void check(WeirConfig config) {
    endpointOf(config, List.of());
  }

  /** Follows a config that the limits have just taken, and never waits for the server. */
  public void configure(WeirConfig config) {
    ClusterConfig cluster = config.cluster();
    pointAt(endpointOf(config, cluster == null ? List.of() : enrolIn(cluster.name())));
  }

  /** Returns the limits that are on. One that is off still notes its unlocks. */
  private List<SharedLimit> enrolIn(String cluster) {
    members.keySet().retainAll(cluster.equals(name) ? limits.allWithWatchlist() : List.of());
    name = cluster;
    boolean wasOpen = outbox.open;
    outbox.open = true;
    List<SharedLimit> on = new ArrayList<>();
    for (Limit limit : limits.allWithWatchlist()) {
      if (limit instanceof LockoutLimit
          || limit instanceof BudgetLimit
          || limit instanceof Watchlist) {
        SharedLimit shared =
            members.computeIfAbsent(
                limit, l -> new SharedLimit(l, Store.prefixOf(name), outbox, clock));
        limit.share(shared);
        // It may have counted while it was not shared, or in another mode.
        boolean isNews = !wasOpen || shared.sharedMode != limit.mode();
        if (isNews && (limit.status().entries() > 0 || !shared.tombstones.lasting().isEmpty())) {
          shared.unpublished = true;
        }
        shared.sharedMode = limit.mode();
        if (limit.isOn()) {
          on.add(shared);
        }
      }
    }
    return on;
  }

  private static @Nullable Endpoint endpointOf(WeirConfig config, List<SharedLimit> limits) {
    return config.cluster() == null || config.mode() == Mode.OFF
        ? null
        : new Endpoint(config.cluster(), limits);
  }

  private void pointAt(@Nullable Endpoint next) {
    endpoint = next;
    outbox.open = next != null;
    health.expect(next);
    sending.pointAt(next);
    receiving.pointAt(next);
  }

  /** Null while the config in force shares nothing. */
  public @Nullable ClusterStatus status() {
    Endpoint current = endpoint;
    return current == null ? null : health.status(current, outbox.size());
  }

  @Override
  public void close() {
    boolean connected = health.isConnected();
    pointAt(null);
    receiving.close(0);
    sending.close(connected ? FAREWELL_MILLIS : 0);
  }
}
