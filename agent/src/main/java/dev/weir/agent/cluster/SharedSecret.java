package dev.weir.agent.cluster;

import dev.weir.limit.Digest;
import dev.weir.policy.Limits;
import java.util.HexFormat;
import java.util.SplittableRandom;

/**
 * The secret under which all replicas make budget keys and account labels. The first to find none
 * on the server puts its own there. If that is a newcomer at an emptied server, the others put the
 * older secret back, since all their familiar places depend on it.
 *
 * <p>The stored value is the secret, the second in which it was first offered, and a random mark. A
 * new mark tells every replica, and not only the one that wrote it, that the server has lost data.
 */
final class SharedSecret {
  private static final int SECRET_DIGITS = 16;
  private static final int BIRTH_DIGITS = 8;
  private static final HexFormat HEX = HexFormat.of();

  private final SplittableRandom marks = new SplittableRandom();
  private final Limits limits;
  private volatile long secret;
  private long birth;
  private String stored = "";

  /** The cluster that has agreed on the secret, if any has. */
  private String cluster = "";

  SharedSecret(Limits limits, long offer) {
    this.limits = limits;
    secret = offer;
  }

  /** Agrees on the secret, and tells whether the server's data is new to this replica. */
  boolean agree(Store store) {
    boolean isMember = cluster.equals(store.cluster);
    if (!isMember) {
      birth = store.seconds();
    }
    String found = store.agreeOnSecret(newValue());
    if (!found.matches("[0-9a-f]{32}")) {
      throw new IllegalStateException("the cluster's secret key holds something else; delete it");
    }
    long theirs = HexFormat.fromHexDigitsToLong(found, 0, SECRET_DIGITS);
    long theirBirth =
        HexFormat.fromHexDigitsToLong(found, SECRET_DIGITS, SECRET_DIGITS + BIRTH_DIGITS);
    if (isMember && theirs != secret && birth < theirBirth) {
      announceLoss(store);
      return false;
    }
    birth = theirs == secret ? Math.min(birth, theirBirth) : theirBirth;
    secret = theirs;
    cluster = store.cluster;
    label();
    boolean isNew = !found.equals(stored);
    stored = found;
    return isNew;
  }

  /** Has every replica tell the server again what it holds. */
  void announceLoss(Store store) {
    store.replaceSecret(newValue());
  }

  private String newValue() {
    return HEX.toHexDigits(secret)
        + HEX.toHexDigits((int) birth)
        + HEX.toHexDigits(marks.nextInt());
  }

  /** Gives the secret to the limits in force. */
  synchronized void label() {
    Digest digest = new Digest(secret);
    limits.all().forEach(limit -> limit.labelWith(digest));
  }
}
