package dev.weir.demo;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who did what. It is printed with {@code -Ddev.weir.demo.Audit.LEVEL=DEBUG}. */
final class Audit {
  private static final Logger LOG = LoggerFactory.getLogger(Audit.class);

  private Audit() {}

  static void log(Client client, String action, Object outcome) {
    LOG.debug("{} {}: {}", client, action, outcome);
  }
}
