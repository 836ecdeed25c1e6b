package dev.weir.agent.cluster;

import dev.weir.limit.Digest;
import dev.weir.policy.Limits;
import java.util.HexFormat;
import java.util.SplittableRandom;

/**
 * The secret under which all replicas make budget keys and account labels. The first to find none
 * on the server puts its own there, so an emptied server gets back the one that was in use.
 *
 * <p>The stored value is the secret and then a random mark. A new mark tells every replica, and not
 * only the one that wrote it, that the server has lost its data.
 */
final class SharedSecret {
  private static final int SECRET_DIGITS = 16;

  private final SplittableRandom marks = new SplittableRandom();
  private final Limits limits;
  private volatile long secret;
  private String stored = "";

  SharedSecret(Limits limits, long offer) {
    this.limits = limits;
    secret = offer;
  }

  /** Adopts the server's secret, and tells whether the server's data is new to this replica. */
  boolean agree(Store store) {
    HexFormat hex = HexFormat.of();
    String found = store.agreeOnSecret(hex.toHexDigits(secret) + hex.toHexDigits(marks.nextLong()));
    if (!found.matches("[0-9a-f]{32}")) {
      throw new IllegalStateException("the cluster's secret key holds something else; delete it");
    }
    secret = HexFormat.fromHexDigitsToLong(found, 0, SECRET_DIGITS);
    label();
    boolean isNew = !found.equals(stored);
    stored = found;
    return isNew;
  }

  /** Has every replica tell the server again what it holds. */
  void announceLoss(Store store) {
    HexFormat hex = HexFormat.of();
    store.replaceSecret(hex.toHexDigits(secret) + hex.toHexDigits(marks.nextLong()));
  }

  /** Gives the secret to the limits in force. */
  synchronized void label() {
    Digest digest = new Digest(secret);
    limits.all().forEach(limit -> limit.labelWith(digest));
  }
}
