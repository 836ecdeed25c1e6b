package dev.weir.agent.cluster;

import dev.weir.limit.Digest;
import dev.weir.policy.Limits;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * The secret under which all replicas make budget keys and account labels. The first to find none
 * on the server puts its own there, so an emptied server gets back the one that was in use.
 *
 * <p>The stored value is the secret and then a random mark. A new mark tells every replica, and not
 * only the one that wrote it, that the server has lost its data.
 */
final class SharedSecret {
  private static final int SECRET_DIGITS = 16;

  private final SecureRandom random = new SecureRandom();
  private final Limits limits;
  private long secret = random.nextLong();
  private String stored = "";

  SharedSecret(Limits limits) {
    this.limits = limits;
  }

  /** Adopts the server's secret, and tells whether the server's data is new to this replica. */
  boolean agree(Store store) {
    HexFormat hex = HexFormat.of();
    String found =
        store.agreeOnSecret(hex.toHexDigits(secret) + hex.toHexDigits(random.nextLong()));
    if (!found.matches("[0-9a-f]{32}")) {
      throw new IllegalStateException("the cluster's secret key holds something else; delete it");
    }
    secret = HexFormat.fromHexDigitsToLong(found, 0, SECRET_DIGITS);
    Digest digest = new Digest(secret);
    limits.all().forEach(limit -> limit.labelWith(digest));
    boolean isNew = !found.equals(stored);
    stored = found;
    return isNew;
  }
}
