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
import java.io.StreamCorruptedException;
import java.nio.channels.FileChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Carries familiar places and credit over a restart, in the {@link StateFile}. The file is like a
 * replica that is asleep: it is given the limits' changes, and gives them back. Two processes of
 * one server may run at once, so each takes in what the other wrote before it writes.
 */
public final class StateKeeper implements Journal {
  /** How often {@link #poll} is due. */
  public static final long POLL_MILLIS = 1000;

  /** With the time that a write takes, a crash loses less than a minute. */
  private static final long WRITE_MILLIS = 30_000;

  private final Supplier<Path> path;
  private final Limits limits;
  private final DigestSecret secret;
  private final Clock clock;
  private final Logger log;
  private final Interval writeDue;

  /** Empty while the file is off. */
  private volatile List<LockoutLimit> lockouts = List.of();

  private volatile boolean hasPlaces;
  private volatile boolean changed;
  private @Nullable StateFile file;
  private boolean warned;

  /** Those of the exchange under way, which a reload does not wait for. */
  private List<LockoutLimit> kept = List.of();

  public StateKeeper(
      @Nullable Path config, Limits limits, DigestSecret secret, Clock clock, Logger log) {
    this(
        () -> StatePath.of(System.getenv(), System.getProperties(), config),
        limits,
        secret,
        clock,
        log);
  }

  StateKeeper(Supplier<Path> path, Limits limits, DigestSecret secret, Clock clock, Logger log) {
    this.path = path;
    this.limits = limits;
    this.secret = secret;
    this.clock = clock;
    this.log = log;
    writeDue = new Interval(WRITE_MILLIS, clock);
  }

  /** Follows a config that the limits have just taken. */
  public void configure(WeirConfig config) {
    boolean on = config.state() && config.cluster() == null;
    lockouts = on ? limits.all(LockoutLimit.class) : List.of();
    lockouts.forEach(limit -> limit.share(this));
  }

  @Override
  public void record(Limit limit, Change change) {
    // Testing first spares a flood's threads a write to shared memory.
    if (!hasPlaces && change.kind() == Kind.VISIT) {
      hasPlaces = true;
    }
    if (!changed) {
      changed = true;
    }
  }

  @Override
  public void spent(BudgetLimit limit, long key) {}

  /** Reads the file if it is new, and writes it if that is due. */
  public synchronized void poll() {
    exchange(hasPlaces && changed && writeDue.tick());
  }

  /** Writes the file for the last time. */
  public synchronized void close() {
    exchange(hasPlaces);
    lockouts = List.of();
  }

  private void exchange(boolean writes) {
    try {
      if (file == null || !lockouts.equals(kept)) {
        // The file is read afresh, since it may have something for a limit that a reload added.
        kept = lockouts;
        file = kept.isEmpty() ? null : new StateFile(path.get());
      }
      if (file != null && writes) {
        write(file);
      } else if (file != null) {
        readIfNew(file);
      }
    } catch (IOException | InvalidPathException e) {
      changed = true;
      if (!warned) {
        warned = true;
        log.warn(
            "state file {}: {}. A restart may forget familiar places. WEIR_STATE_DIR names another"
                + " folder, and state: false turns the file off.",
            file == null ? "has no valid path" : file.path,
            e.toString());
      }
    }
  }

  private void readIfNew(StateFile file) throws IOException {
    if (file.isNew()) {
      SharedTime time = wallTime();
      file.read(secret::adopt, (name, batch) -> restore(name, batch, time));
    }
  }

  private void restore(String name, byte[] batch, SharedTime time) throws IOException {
    List<Change> changes = ChangeFormat.read(batch, time);
    if (changes == null) {
      throw new StreamCorruptedException();
    }
    hasPlaces = true;
    for (LockoutLimit limit : kept) {
      if (nameOf(limit).equals(name)) {
        changes.forEach(limit::apply);
      }
    }
  }

  private void write(StateFile file) throws IOException {
    try (FileChannel unused = file.lock()) {
      readIfNew(file);
      changed = false;
      file.write(secret.value(), this::list);
      warned = false;
    }
  }

  private void list(StateFile.Sections sections) throws IOException {
    SharedTime time = wallTime();
    for (LockoutLimit limit : kept) {
      List<Change> part;
      for (int i = 0; (part = limit.stateAsChanges(i)) != null; i++) {
        List<Change> lasting = part.stream().filter(StateKeeper::lasts).toList();
        if (!lasting.isEmpty()) {
          sections.add(nameOf(limit), ChangeFormat.write(lasting, time));
        }
      }
    }
  }

  private static boolean lasts(Change change) {
    return change.kind() == Kind.VISIT;
  }

  private static String nameOf(Limit limit) {
    return limit.name() + ":" + limit.scope();
  }

  private SharedTime wallTime() {
    SharedTime time = new SharedTime(clock);
    time.observe(clock.nanos(), TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()));
    return time;
  }
}
