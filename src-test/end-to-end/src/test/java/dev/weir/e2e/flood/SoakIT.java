package dev.weir.e2e.flood;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.e2e.flood.host.Soak;
import dev.weir.harness.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Edits every binding of a running host, while applications come and go in it. */
class SoakIT {
  /** Each edition changes every binding, and replaces one limit with another. */
  private static final String TEMPLATE =
      """
      {
        imports: ["java.util.concurrent.CompletableFuture"],
        limits: {
          probeEDITION: { kind: "budget", maxCalls: 1, windowMs: 3600000, per: [] },
          slow: { kind: "lockout", maxAttempts: 1 },
          restarts: { kind: "cooldown", cooldownMs: 50 },
        },
        bindings: [
          { method: "HOST.Application#login", when: "EDITION > 0", limit: "auth", address: "$0.peer",
            account: "$1.trim()", wrong: "!result", refuse: "throw new Application.OwnException()" },
          { method: "HOST.Container#serve", when: "EDITION > 0", remember: { request: "$0" } },
          { method: "HOST.Container#check", when: "EDITION > 0", limit: "auth", address: "request.peer",
            header: "request.header(name)", wrong: "thrown != null ? thrown.getCause() == null : !result",
            refuse: "return null" },
          { method: "HOST.Container#checkLater", when: "EDITION > 0", limit: "auth", address: "$0.peer",
            wrong: "!result", refuse: "return CompletableFuture.completedFuture(null)" },
          { method: "HOST.Container#beginLogin", when: "EDITION > 0", limit: "auth", address: "$0.peer",
            attempt: "$0" },
          { method: "HOST.Container#openSession", when: "$0.lacksThisMethod(EDITION)",
            limit: "acpSessions", instance: "$0" },
          { method: "HOST.Container#restart", when: "EDITION > 0", limit: "restarts" },
          { method: "HOST.Container#slowCheck", when: "EDITION > 0", limit: "slow", address: "$0.peer",
            wrong: "!result", refuse: "return null" },
          { method: "HOST.Container#edition", limit: "probeEDITION", refuse: "return EDITION" },
        ],
      }
      """
          .replace("HOST", Soak.class.getPackageName());

  /** More edits than a binding that is gone is kept for. */
  @Test
  void reloadsAndRedeploymentsLeakNoLoaderOrThread() {
    soak(10, 1);
  }

  @Test
  @Tag("long")
  void manyReloadsLeakNoLoaderThreadOrMemory() {
    assertThat(soak(120, 4).lateGrowthKib()).isLessThan(1024);
  }

  private static Figures soak(int edits, int deploymentsPerEdit) {
    Path config = Scratch.file("weir.json", TEMPLATE.replace("EDITION", "1"));

    Figures figures =
        Figures.of(
            Figures.host(Soak.class, config, TEMPLATE, edits, deploymentsPerEdit)
                .agentConfig(config));

    assertThat(figures.get("edition")).isEqualTo(edits + 1);
    assertThat(figures.get("unprotected")).isZero();
    assertThat(figures.get("slowVerdictsCounted")).isOne();
    assertThat(figures.get("liveLoaders")).isZero();
    assertThat(figures.get("extraThreads")).isNotPositive();
    return figures;
  }
}
