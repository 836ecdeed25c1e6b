package dev.weir.agent.cluster;

import dev.weir.policy.Limits;
import java.util.HexFormat;
import redis.clients.jedis.Protocol.Command;

/**
 * Makes all replicas use one {@link Limits#secret}. The first to find none on the server puts its
 * own there. If that is a newcomer at an emptied server, the others put the older secret back,
 * since all their familiar places depend on it.
 *
 * <p>The stored value is the secret, the second in which it was first offered, and eight digits
 * that are not used.
 */
final class SharedSecret {
  private static final int SECRET_DIGITS = 16;
  private static final int BIRTH_DIGITS = 8;

  private final Limits limits;
  private long birth;

  /** The cluster that has agreed on the secret, if any has. */
  private String cluster = "";

  SharedSecret(Limits limits) {
    this.limits = limits;
  }

  void agree(Store store) {
    boolean isMember = cluster.equals(store.endpoint.name());
    if (!isMember) {
      birth = store.time.toShared(store.clock.nanos()) / 1_000_000;
    }
    long own = limits.secret();
    String offer = HexFormat.of().toHexDigits(own) + HexFormat.of().toHexDigits(birth << 32);
    // A full server refuses every SET, even one that would change nothing.
    Object stored = store.redis.call(Command.GET, store.prefix + "secret");
    if (stored == null) {
      store.redis.queue(Command.SET, store.prefix + "secret", offer, "NX");
      stored = store.redis.call(Command.GET, store.prefix + "secret");
    }
    String found = stored == null ? offer : Redis.text(stored);
    if (!found.matches("[0-9a-f]{32}")) {
      throw new IllegalStateException("the cluster's secret key holds something else; delete it");
    }
    long theirs = HexFormat.fromHexDigitsToLong(found, 0, SECRET_DIGITS);
    long theirBirth =
        HexFormat.fromHexDigitsToLong(found, SECRET_DIGITS, SECRET_DIGITS + BIRTH_DIGITS);
    if (isMember && theirs != own && birth < theirBirth) {
      store.redis.call(Command.SET, store.prefix + "secret", offer);
    } else {
      birth = theirs == own ? Math.min(birth, theirBirth) : theirBirth;
      cluster = store.endpoint.name();
      limits.adoptSecret(theirs);
    }
  }
}
