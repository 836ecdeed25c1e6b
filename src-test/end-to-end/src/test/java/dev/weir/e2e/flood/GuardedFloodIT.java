package dev.weir.e2e.flood;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.flood.host.GuardedFlood;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The guard's tables under their default caps. */
class GuardedFloodIT {
  /** A quarter of 64 MB, and a little for the classes and notes that a flood brings. */
  private static final int QUARTER_KIB = 17 * 1024;

  /** Only the length of the first wait is changed, so that none runs out on a slow machine. */
  private static final String CONFIG =
      """
      {
        gateway: { auth: { rateLimit: { lockoutMs: 3600000 } } },
        bindings: [
          { method: "dev.weir.e2e.flood.host.GuardedFlood#login", limit: "auth",
            address: "$0", account: "$1", credential: "$2",
            wrong: "!result", right: "result", refuse: "return null" },
          { method: "dev.weir.e2e.flood.host.GuardedFlood#loginElsewhere", limit: "auth", scope: "other",
            address: "$0", account: "$1", credential: "$2",
            wrong: "!result", right: "result", refuse: "return null" },
        ],
      }
      """;

  @Test
  void twoFloodedScopesKeepToAQuarterOfTheHeapAndLoseNoLockOrPlace() {
    assertThat(flood(300_000, 2, 2000, "-Xmx64m").get("liveKib")).isLessThan(QUARTER_KIB);
  }

  @Test
  @Tag("long")
  void soTheyDoAfterTenMillionJunkLogins() {
    assertThat(flood(5_000_000, 2, 2000, "-Xmx64m").get("liveKib")).isLessThan(QUARTER_KIB);
  }

  @Test
  @Tag("long")
  void twoHundredThousandAccountsWithThreePlacesFitAHeapOf256Mb() {
    assertThat(flood(2_000_000, 1, 200_000, "-Xmx256m").get("liveKib")).isLessThan(64 * 1024);
  }

  @Test
  @Tag("long")
  void inAnOrdinaryHeapTheCapsBoundAScope() {
    assertThat(flood(2_000_000, 1, 2000, "-Xmx1g").get("liveKib")).isLessThan(64 * 1024);
  }

  private static Figures flood(int junk, int scopes, int accounts, String heap) {
    Figures figures =
        Figures.of(
            Figures.host(GuardedFlood.class, junk, accounts, scopes)
                .agentConfig(CONFIG)
                .withoutQuickStart()
                .options("-XX:+UseSerialGC", heap));

    assertThat(figures.get("stillLocked")).isEqualTo(100);
    assertThat(figures.get("othersRefused")).isZero();
    assertThat(figures.get("placesForgotten")).isZero();
    return figures;
  }
}
