package dev.weir.e2e.flood;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.flood.host.GuardedFlood;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The guard's tables under their default caps, in a 64 MB heap. */
class GuardedFloodIT {
  /** Only the length of the first wait is changed, so that none runs out on a slow machine. */
  private static final String CONFIG =
      """
      {
        gateway: { auth: { rateLimit: { lockoutMs: 3600000 } } },
        bindings: [
          { method: "dev.weir.e2e.flood.host.GuardedFlood#login", limit: "auth",
            address: "$0", account: "$1", credential: "$2",
            wrong: "!result", right: "result", refuse: "return null" },
        ],
      }
      """;

  @Test
  void junkFreesNoLockedAccountAndForgetsNoPlace() {
    flood(600_000, 2000, "-Xmx64m");
  }

  @Test
  @Tag("long")
  void norDoTenMillionJunkLogins() {
    flood(10_000_000, 2000, "-Xmx64m");
  }

  @Test
  @Tag("long")
  void twoHundredThousandAccountsWithThreePlacesFitIn64MbMore() {
    assertThat(flood(10_000_000, 200_000, "-Xmx128m").get("placesKib")).isLessThan(64 * 1024);
  }

  private static Figures flood(int junk, int accounts, String heap) {
    Figures figures =
        Figures.of(
            Figures.host(GuardedFlood.class, junk, accounts)
                .agentConfig(CONFIG)
                .withoutQuickStart()
                .options("-XX:+UseSerialGC", heap));

    assertThat(figures.get("stillLocked")).isEqualTo(100);
    assertThat(figures.get("othersRefused")).isZero();
    assertThat(figures.get("placesForgotten")).isZero();
    return figures;
  }
}
