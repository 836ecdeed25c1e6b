package dev.weir.agent.state;

import dev.weir.agent.thread.Interval;
import dev.weir.config.WeirConfig;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.Journal;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Watchlist;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Decides when the {@link StateFile} is read and written. The host's calls only set a flag. */
public final class StateKeeper implements Journal {
  /** How often {@link #poll} is due. */
  public static final long POLL_MILLIS = 1000;

  /** With the time that a write takes, a crash loses less than a minute. */
  private static final long WRITE_MILLIS = 30_000;

  private final StatePath path;
  private final Limits limits;
  private final Clock clock;
  private final long heapBytes;
  private final Logger log;
  private final Interval writeDue;

  /** Empty while the file is off. A reload replaces it, and does not wait for the disk. */
  private volatile Map<Limit, Tombstones> kept = Map.of();

  /** Whether anyone has signed in or used a budget. Failures alone make no file. */
  private volatile boolean isWorthKeeping;

  private volatile boolean changed;
  private @Nullable StateFile file;
  private boolean hasStarted;
  private boolean warned;

  /** That of a file which was read for a cluster, until the cluster proves to have another. */
  private @Nullable Long carriedSecret;

  public StateKeeper(StatePath path, Limits limits, Clock clock, long heapBytes, Logger log) {
    this.path = path;
    this.limits = limits;
    this.clock = clock;
    this.heapBytes = heapBytes;
    this.log = log;
    writeDue = new Interval(WRITE_MILLIS, clock);
  }

  /** Follows a config that the limits have just taken. The first puts what was saved in force. */
  public void configure(WeirConfig config) {
    Map<Limit, Tombstones> next = config.state() && config.cluster() == null ? lasting() : Map.of();
    if (config.cluster() == null) {
      limits
          .allWithWatchlist()
          .forEach(limit -> limit.share(next.containsKey(limit) ? this : null));
    }
    kept = next;
    if (!hasStarted) {
      hasStarted = true;
      start(config);
    }
  }

  private synchronized void start(WeirConfig config) {
    if (config.state() && config.cluster() != null) {
      carryOver();
    } else if (!kept.isEmpty() && limits.isOn()) {
      agreeOnSecret();
    }
    poll();
  }

  /**
   * Two processes can merge their files only under one secret, and to change it later would forget
   * all that is counted by name. So they take it from their folder, unless the file has one.
   */
  private void agreeOnSecret() {
    try {
      long ofFolder = PrivateFiles.agreeOn(path.resolve("secret"), limits.secret());
      limits.adoptSecret(new Digest(ofFolder).of(0, path.name()));
    } catch (IOException | InvalidPathException unwritable) {
      // The first write will warn of it, and a server that has nothing to keep need not know.
    }
  }

  /** Reads what the server kept before it had a cluster, which then publishes it. */
  private void carryOver() {
    StateFile before = new StateFile(path, limits, lasting(), clock, heapBytes);
    try {
      before.readIfRecent();
    } catch (IOException | InvalidPathException e) {
      warn(e);
    }
    carriedSecret = before.wasRestored ? limits.secret() : null;
  }

  private Map<Limit, Tombstones> lasting() {
    Map<Limit, Tombstones> lasting = new HashMap<>();
    for (Limit limit : limits.allWithWatchlist()) {
      if (limit instanceof LockoutLimit
          || limit instanceof Watchlist
          || (limit instanceof BudgetLimit budget && budget.outlivesRestart())) {
        lasting.put(limit, kept.getOrDefault(limit, new Tombstones()));
      }
    }
    return lasting;
  }

  @Override
  public void record(Limit limit, Change change) {
    boolean mayClear = change.kind() == Kind.FORGET || limit instanceof BudgetLimit;
    Tombstones tombstones = mayClear ? kept.get(limit) : null;
    if (tombstones != null) {
      tombstones.note(change);
    }
    noteChange(change.kind() == Kind.VISIT || limit instanceof Watchlist);
  }

  @Override
  public void spent(BudgetLimit limit, long key, int calls) {
    noteChange(/* isWorthAFile= */ true);
  }

  /** Testing first spares a flood's threads a write to shared memory. */
  private void noteChange(boolean isWorthAFile) {
    if (isWorthAFile && !isWorthKeeping) {
      isWorthKeeping = true;
    }
    if (!changed) {
      changed = true;
    }
  }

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
    kept = Map.of();
  }

  private synchronized void exchange(boolean writesNow) {
    if (carriedSecret != null && carriedSecret != limits.secret()) {
      carriedSecret = null;
      log.warn(
          "state file {}: the cluster was started without it, so its places and quotas do not carry over. Delete it.",
          path);
    }
    Map<Limit, Tombstones> current = kept;
    if (current.isEmpty()) {
      return;
    }
    try {
      if (file == null || !file.kept.equals(current)) {
        // The file is read afresh, since it may have something for a limit that a reload added.
        file = new StateFile(path, limits, current, clock, heapBytes);
      }
      file.readIfNew();
      if ((isWorthKeeping || file.wasRestored) && (writesNow || (changed && writeDue.tick()))) {
        changed = false;
        file.write();
        warned = false;
      }
    } catch (IOException | InvalidPathException | OutOfMemoryError e) {
      changed = true;
      warn(e);
    }
  }

  private void warn(Throwable cause) {
    if (!warned) {
      log.warn(
          "state file {}: {}. A restart may forget familiar places and quotas. WEIR_STATE_DIR names another"
              + " folder, and state: false turns the file off.",
          path,
          cause.toString());
    }
    warned = true;
  }
}
