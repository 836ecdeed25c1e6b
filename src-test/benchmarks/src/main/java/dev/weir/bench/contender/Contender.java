package dev.weir.bench.contender;

import dev.weir.harness.Scratch;
import java.nio.file.Path;
import java.util.List;

/** Who guards the host. Each is measured in a JVM of its own. */
public enum Contender {
  WEIR("Weir"),
  WEIR_OFF("Weir, off"),
  BUCKET4J("Bucket4j"),
  RESILIENCE4J("Resilience4j"),
  SENTINEL("Sentinel"),
  LIBRARIES("Libraries"),
  BULKHEAD("Resilience4j bulkhead"),
  FLOOR("Floor"),
  BARE("Baseline");

  /** The rate limiters. */
  public static final List<Contender> PEERS = List.of(BUCKET4J, RESILIENCE4J, SENTINEL);

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** Sentinel cannot test a key's count without spending it, nor reset it. */
  public boolean guardsLogins() {
    return this != SENTINEL;
  }

  boolean isWoven() {
    return this == WEIR || this == WEIR_OFF;
  }

  /** What the contender's JVM must be started with. */
  public List<String> jvmOptions(Form form, Rules rules) {
    if (isWoven()) {
      return Weaving.jvmOptions(this == WEIR ? "enforce" : "off", form, rules);
    }
    if (this == SENTINEL) {
      Path logs = Scratch.directory();
      return List.of("-Dcsp.sentinel.log.dir=" + logs, "-DJM.LOG.PATH=" + logs);
    }
    return List.of();
  }

  /**
   * Reads what the JVM printed. Weaving that refuses nothing, as when Weir is off or a budget
   * cannot be spent, shows only there.
   */
  public void requireSound(String output) {
    if (isWoven()) {
      Weaving.requireWoven(output);
    }
  }

  public Guard guard(Form form, Rules rules) {
    return switch (this) {
      case WEIR, WEIR_OFF, BARE -> new Host();
      case BUCKET4J ->
          new CachedGuard<>(
              form,
              rules,
              new Bucket4jLibrary(Rules.MAX_ATTEMPTS, Rules.FAILURE_WINDOW),
              new Bucket4jLibrary(rules.maxCalls(), rules.window()));
      case RESILIENCE4J ->
          new CachedGuard<>(
              form,
              rules,
              new Resilience4jLibrary(Rules.MAX_ATTEMPTS, Rules.FAILURE_WINDOW),
              new Resilience4jLibrary(rules.maxCalls(), rules.window()));
      case SENTINEL -> new SentinelGuard(form, rules);
      case LIBRARIES -> new LibraryGuard(form, rules.cap());
      case BULKHEAD -> new BulkheadGuard(form, rules.cap());
      case FLOOR -> new Floor(rules);
    };
  }
}
