package dev.weir.agent;

import dev.weir.agent.control.ControlFolder;
import dev.weir.agent.control.ControlFolders;
import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.log.LogSink;
import dev.weir.agent.log.QueuedLog;
import dev.weir.agent.metrics.Jmx;
import dev.weir.agent.metrics.MetricsPort;
import dev.weir.agent.reload.ConfigWatcher;
import dev.weir.agent.reload.ModeOverride;
import dev.weir.agent.state.StateKeeper;
import dev.weir.agent.status.Status;
import dev.weir.agent.thread.Daemons;
import dev.weir.agent.weave.Coverage;
import dev.weir.agent.weave.PresetState;
import dev.weir.agent.weave.Weaver;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.WeirConfig;
import dev.weir.jdk.Jdk;
import dev.weir.jdk.OsProcess;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutFigures;
import dev.weir.policy.LockoutLimit;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of the agent, from start or attach to detach or the JVM's end.
 *
 * <p>Every config goes through {@link #apply}, and every report is made from {@link #status}. Work
 * that can block has a thread of its own, so that nothing delays the sweep, on which waiting calls
 * and deferred restarts depend, and nothing delays an unlock.
 */
final class Weir {
  /** How late a deferred restart, the end of a wait, a log line or a command may be. */
  private static final long TICK_MILLIS = 100;

  /** How long after the MBean server appears the MBean may. */
  private static final long JMX_MILLIS = 1000;

  /** How long a blocked log may hold up the JVM's exit, or a detach. */
  private static final long LAST_FLUSH_MILLIS = 1000;

  final @Nullable Path file;
  private final boolean isAttached;
  private final Weaver weaver;
  private final QueuedLog log;
  private final Daemons daemons;
  private final Protection protection;
  private final ConfigWatcher watcher;
  private final ControlFolder controlFolder;
  private final Thread exitHook;
  private final long startNanos = System.nanoTime();
  private final @Nullable Jmx jmx;
  private final MetricsPort metricsPort;
  private volatile @Nullable WeirConfig config;
  private volatile boolean running;
  private List<ParsedBinding> bindings = List.of();

  /**
   * @param isAttached whether the host was running before Weir came
   */
  Weir(@Nullable Path file, boolean isAttached, Weaver weaver, QueuedLog log) {
    this.file = file;
    this.isAttached = isAttached;
    this.weaver = weaver;
    this.log = log;
    daemons = new Daemons(log);
    protection = new Protection(file, weaver, daemons, log);
    watcher = new ConfigWatcher(file, this::reload, log);
    controlFolder = new ControlFolder(Secrets.next(), ControlFolders.parents(), log);
    metricsPort = new MetricsPort(this::status, daemons.named("metrics"), log);
    exitHook = daemons.thread("exit", this::leave);
    jmx = Jdk.hasModule("java.management") ? new Jmx(this::status) : null;
  }

  /** If this throws, the JVM is as it was and nothing has been logged. */
  synchronized void start() {
    try {
      WeirConfig first = watcher.readFirst();
      apply(first, protection.check(first));
      Runtime.getRuntime().addShutdownHook(exitHook);
    } catch (RuntimeException | Error e) {
      release();
      log.discard();
      weaver.awaitWarmUp();
      throw e;
    }
    running = true;
    daemons.repeat("sweep", TICK_MILLIS, protection::sweep);
    daemons.repeat("state", StateKeeper.POLL_MILLIS, protection.state::poll);
    daemons.repeat("log", TICK_MILLIS, log::flush);
    daemons.repeat("reload", ConfigWatcher.POLL_MILLIS, this::watch);
    daemons.repeat("control", TICK_MILLIS, () -> controlFolder.serve(this::answer));
    if (jmx != null) {
      daemons.repeat("jmx", JMX_MILLIS, jmx::registerIfPossible);
    }
    daemons.thread("flush", log::flush).start();
  }

  private void watch() {
    watcher.poll();
    metricsPort.retry();
    protection.announcePresets(/* isLast= */ false);
    protection.warnOfGapsIfDue();
  }

  private Reply answer(Request request) {
    Limits limits = protection.limits;
    return new Commands(limits, this::status, protection::writeState, this::detach, log)
        .run(request);
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void reload(WeirConfig next) {
    if (!running) {
      return;
    }
    WeirConfig last = Objects.requireNonNull(config);
    List<ParsedBinding> lastBindings = bindings;
    try {
      apply(next, protection.check(next));
    } catch (RuntimeException | Error e) {
      if (config != last) {
        // Not checked again: the way back must not be refused.
        apply(last, lastBindings);
      }
      throw e;
    }
  }

  /** Puts a config in force. All that can be refused beforehand comes before the first change. */
  private void apply(WeirConfig next, List<ParsedBinding> parsed) {
    LogSink sink = new LogSink(next.log());
    if (running) {
      metricsPort.moveTo(next.metrics());
    } else {
      metricsPort.open(next.metrics());
    }

    config = next;
    bindings = parsed;
    log.writeTo(sink);
    if (running || isAttached) {
      protection.limits.changeover.run(() -> protection.apply(next, parsed));
    } else {
      protection.apply(next, parsed);
    }
    ModeOverride.announce(log);
  }

  /** Takes no lock that a reload holds. */
  private Status status() {
    List<String> warnings = protection.warnings();
    warnings.add(metricsPort.problem());
    Map<String, LockoutFigures> lockouts = new LinkedHashMap<>();
    for (LockoutLimit limit : protection.limits.all(LockoutLimit.class)) {
      lockouts.put(Status.nameOf(limit), limit.figures());
    }
    return new Status(
        OsProcess.ownPid(),
        System.nanoTime() - startNanos,
        describe(file),
        Objects.requireNonNull(config).mode(),
        ModeOverride.source(),
        watcher.reloads(),
        PresetState.allOf(weaver.bindings()).stream().filter(PresetState::isOfInterest).toList(),
        Coverage.ofInterest(weaver.bindings()),
        protection.gaps(),
        warnings.stream().filter(Objects::nonNull).toList(),
        protection.limitStatus(),
        lockouts,
        metricsPort.url(),
        protection.clusterStatus(),
        protection.faults(),
        daemons.errors(),
        log.dropped());
  }

  /** Restores the host's classes. The sweep goes on until no call depends on it. */
  private synchronized void detach() {
    Runtime.getRuntime().removeShutdownHook(exitHook);
    protection.limits.summarize();
    release();
    log.info("detached: no limit applies any more");
    leave();
    daemons.stop();
    daemons.thread("drain", this::drain).start();
    running = false;
  }

  private void release() {
    if (config != null) {
      protection.remove(config);
    }
    metricsPort.moveTo(null);
    if (jmx != null) {
      jmx.close();
    }
  }

  private void drain() {
    do {
      Daemons.pause(TICK_MILLIS);
      protection.sweep();
    } while (!protection.isDrained());
  }

  private void leave() {
    controlFolder.close();
    protection.announcePresets(/* isLast= */ true);
    protection.stopSharing();
    protection.limits.summarize();
    daemons.runFor("flush", LAST_FLUSH_MILLIS, log::flush);
  }

  /** Waits for a detach that is under way. */
  synchronized boolean isRunning() {
    return running;
  }

  static String describe(@Nullable Path file) {
    return file == null ? "no file" : file.toAbsolutePath().toString();
  }
}
