package dev.weir.agent.state;

import dev.weir.config.WeirConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Decides when the {@link StateFile} is read and written. The host's calls only set a flag. */
public final class StateKeeper implements Journal {
  /** How often {@link #poll} is due. */
  public static final long POLL_MILLIS = 1000;

  /** With the time that a write takes, a crash loses less than a minute. */
  private static final long WRITE_MILLIS = 30_000;

  private final Supplier<Path> path;
  private final Limits limits;
  private final Clock clock;
  private final LongSupplier wallMillis;
  private final Logger log;
  private final Interval writeDue;

  /** Empty while the file is off. A reload replaces it, and does not wait for the disk. */
  private volatile Map<Limit, Tombstones> lockouts = Map.of();

  private volatile boolean hasSignedIn;
  private volatile boolean changed;
  private @Nullable StateFile file;
  private boolean warned;

  public StateKeeper(
      Supplier<Path> path, Limits limits, Clock clock, LongSupplier wallMillis, Logger log) {
    this.path = path;
    this.limits = limits;
    this.clock = clock;
    this.wallMillis = wallMillis;
    this.log = log;
    writeDue = new Interval(WRITE_MILLIS, clock);
  }

  /** Follows a config that the limits have just taken. */
  public void configure(WeirConfig config) {
    Map<Limit, Tombstones> next = new HashMap<>();
    if (config.state() && config.cluster() == null) {
      for (Limit limit : limits.all(LockoutLimit.class)) {
        next.put(limit, lockouts.getOrDefault(limit, new Tombstones()));
        limit.share(this);
      }
    }
    lockouts = next;
  }

  @Override
  public void record(Limit limit, Change change) {
    Tombstones tombstones = change.kind() == Kind.FORGET ? lockouts.get(limit) : null;
    if (tombstones != null) {
      tombstones.note(change);
    } else if (change.kind() == Kind.VISIT) {
      hasSignedIn = true;
    }
    // Testing first spares a flood's threads a write to shared memory.
    if (!changed) {
      changed = true;
    }
  }

  @Override
  public void spent(BudgetLimit limit, long key, int calls) {}

  /** Reads the file if it is new, and writes it if that is due. */
  public void poll() {
    exchange(false);
  }

  public void writeNow() {
    exchange(true);
  }

  /** Writes the file for the last time. */
  public void close() {
    writeNow();
    lockouts = Map.of();
  }

  private synchronized void exchange(boolean writesNow) {
    Map<Limit, Tombstones> current = lockouts;
    if (current.isEmpty()) {
      return;
    }
    SharedTime time = new SharedTime(clock);
    time.observe(clock.nanos(), TimeUnit.MILLISECONDS.toMicros(wallMillis.getAsLong()));
    try {
      if (file == null || !file.lockouts.equals(current)) {
        // The file is read afresh, since it may have something for a limit that a reload added.
        file = new StateFile(path.get(), limits, current);
      }
      file.readIfNew(time);
      if ((hasSignedIn || file.known != null) && (writesNow || (changed && writeDue.tick()))) {
        changed = false;
        file.write(time);
        warned = false;
      }
    } catch (IOException | InvalidPathException e) {
      changed = true;
      if (!warned) {
        log.warn(
            "state file {}: {}. A restart may forget familiar places. WEIR_STATE_DIR names another"
                + " folder, and state: false turns the file off.",
            file == null ? "has no valid path" : file.path,
            e.toString());
      }
      warned = true;
    }
  }
}
