package dev.weir.policy;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.weir.caller.CallerResolver;
import dev.weir.config.LimitConfig;
import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One configured limit, or one scope of a lockout. It outlives reloads, and so do its counts. */
public abstract sealed class Limit permits LockoutLimit, KeyedLimit, CooldownLimit, Watchlist {
  private final int id;
  private final Class<?> kind;
  private final String name;
  private final String scope;
  final Meter meter;
  private volatile Mode mode = Mode.OFF;

  Limit(int id, LimitConfig config, String scope, Meter meter) {
    this(id, config.getClass(), config.name(), scope, meter);
  }

  Limit(int id, Class<?> kind, String name, String scope, Meter meter) {
    this.id = id;
    this.kind = kind;
    this.name = name;
    this.scope = scope;
    this.meter = meter;
  }

  /** Positive and unique. A thread notes the limits that it is inside by number. */
  public final int id() {
    return id;
  }

  public final String name() {
    return name;
  }

  /** Empty unless this is a lockout. */
  public final String scope() {
    return scope;
  }

  public final Mode mode() {
    return mode;
  }

  public final boolean isOn() {
    return mode != Mode.OFF;
  }

  final boolean enforces() {
    return mode == Mode.ENFORCE;
  }

  final void configure(LimitConfig config, Mode fileMode, CallerResolver callers) {
    adopt(config, callers);
    mode = config.mode().weaker(fileMode);
  }

  final void setMode(Mode next) {
    mode = next;
  }

  /** Starts or stops telling a journal what happens here, if this limit can be shared. */
  public void share(@Nullable Journal journal) {}

  /** Makes budget keys and account labels under a secret that other processes have too. */
  public void hashWith(Digest shared) {}

  /** One part of what it shares, as changes that can be applied twice; null past the last part. */
  public @Nullable List<Change> stateAsChanges(int part) {
    return null;
  }

  /** Applies a change from another process without echoing it; false if it does not fit. */
  public boolean apply(Change change) {
    return false;
  }

  final boolean isOfKind(LimitConfig config) {
    return config.getClass() == kind;
  }

  abstract void adopt(LimitConfig config, CallerResolver callers);

  abstract void sweep();

  /** Lets go of what a limit that was taken out still holds. */
  void drain() {
    clear();
  }

  /** Whether nothing is left that depends on the sweep. */
  public boolean isDrained() {
    return status().entries() == 0;
  }

  /** Forgets every count, as if no call had been made. */
  public abstract void clear();

  public abstract LimitStatus status();

  final LimitStatus status(String kind, int entries, int maxEntries) {
    return new LimitStatus(
        name,
        scope,
        kind,
        mode,
        admitted(),
        meter.refused.sum(),
        meter.wouldRefuse.sum(),
        meter.lockouts.sum(),
        entries,
        maxEntries);
  }

  long admitted() {
    return meter.admitted.sum();
  }

  static long nanos(long millis) {
    return MILLISECONDS.toNanos(millis);
  }
}
