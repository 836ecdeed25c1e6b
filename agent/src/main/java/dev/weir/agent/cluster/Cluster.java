package dev.weir.agent.cluster;

import dev.weir.config.Mode;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Clock;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * This process as one replica among several. Every decision is still made by the local limits; two
 * threads carry what happens to them.
 *
 * <pre>
 * limits -> Outbox -> Sender -> Store (Redis) -> Receiver -> Inbox -> another replica's limits
 * </pre>
 *
 * <p>It outlives reloads, because it remembers which batches the limits have already been given.
 */
public final class Cluster implements AutoCloseable {
  /** Lets the last lockouts out at a shutdown, without holding it up for an absent server. */
  private static final long FAREWELL_MILLIS = 300;

  private final Limits limits;
  private final SharedSecret secret;
  private final Health health;
  private final Outbox outbox;
  private final Link sending;
  private final Link receiving;
  private volatile @Nullable Endpoint endpoint;

  /**
   * @param clock the one that the limits read
   * @param offer a secret for the cluster, if it has none yet; not the limits' own
   */
  public Cluster(Limits limits, Clock clock, long offer, Logger log, ThreadFactory threads) {
    this.limits = limits;
    String replica = Long.toHexString(new SplittableRandom().nextLong());
    Unlocks unlocks = new Unlocks();
    secret = new SharedSecret(limits, offer);
    health = new Health(log);
    outbox = new Outbox(unlocks, health);
    Inbox inbox = new Inbox(replica, limits, unlocks, outbox.resets, health);
    sending =
        new Link(
            new Sender(replica, limits, outbox, secret, clock, health), clock, health, threads);
    receiving = new Link(new Receiver(limits, inbox, clock), clock, health, threads);
  }

  /**
   * Finds what {@link #configure} would refuse, and changes nothing.
   *
   * @throws dev.weir.config.ConfigException if a credential's variable is not set
   */
  public static void check(WeirConfig config) {
    endpointOf(config);
  }

  /**
   * Follows a config that the limits have just taken, and never waits for the server. Connecting
   * anew each time brings a limit that the config added up to date.
   */
  public void configure(WeirConfig config) {
    if (config.cluster() != null) {
      outbox.unlocks.belongTo(config.cluster().name());
    }
    pointAt(endpointOf(config));
  }

  private static @Nullable Endpoint endpointOf(WeirConfig config) {
    return config.cluster() == null || config.mode() == Mode.OFF
        ? null
        : new Endpoint(config.cluster());
  }

  private void pointAt(@Nullable Endpoint next) {
    endpoint = next;
    health.expect(next);
    secret.label();
    for (Limit limit : limits.all()) {
      limit.share(next == null ? outbox.unlocksOnly() : outbox);
    }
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
