package dev.weir.agent;

import dev.weir.agent.cluster.Cluster;
import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.inspect.Syntax;
import dev.weir.agent.state.StateKeeper;
import dev.weir.agent.state.StatePath;
import dev.weir.agent.status.Explanation;
import dev.weir.agent.thread.Daemons;
import dev.weir.agent.weave.AutoPresets;
import dev.weir.agent.weave.Binder;
import dev.weir.agent.weave.Coverage;
import dev.weir.agent.weave.TypeRules;
import dev.weir.agent.weave.Weaver;
import dev.weir.agent.weave.WovenBinding;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.binding.Environment;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.WeirConfig;
import dev.weir.policy.Limit;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The limits of the config in force, and the bindings that are woven for them. */
final class Protection {
  /** Time for a host to load its classes before a binding that has not met one is suspect. */
  private static final long GAP_WARNING_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** How long a disk that hangs may hold up the JVM's exit, or a command. */
  private static final long WRITE_PATIENCE_MILLIS = 10_000;

  private final Weaver weaver;
  private final Daemons daemons;
  private final Logger log;
  private final SystemClock clock = new SystemClock();
  final Limits limits;
  final StateKeeper state;
  private final Environment environment;
  private final AutoPresets autoPresets;
  private final AtomicBoolean gapCheckPending = new AtomicBoolean();
  private volatile long appliedNanos;
  private volatile List<Limit> removed = List.of();

  /** Made by the first config that names one: until then none of its classes is loaded. */
  private volatile @Nullable Cluster cluster;

  /** Bindings in force, with the faults of those that are gone, so that the sum never falls. */
  private record FaultCount(List<WovenBinding> live, long retired) {}

  private volatile FaultCount faults = new FaultCount(List.of(), 0);

  private record Failure(WeirConfig config, ConfigException cause) {}

  private @Nullable Failure lastFailure;

  Protection(@Nullable Path file, Weaver weaver, Daemons daemons, Logger log) {
    this.daemons = daemons;
    this.weaver = weaver;
    this.log = log;
    limits = new Limits(clock, Secrets::next, log);
    state =
        new StateKeeper(StatePath.of(file), limits, clock, Runtime.getRuntime().maxMemory(), log);
    autoPresets = new AutoPresets(log);
    environment = new Environment(limits, log, weaver::open, daemons.pool());
  }

  /**
   * Parses a config's expressions and addresses, finds its methods, and changes nothing.
   *
   * @throws ConfigException at the first fault
   */
  List<ParsedBinding> check(WeirConfig config) {
    // A refused reload is tried again and again, and must not reweave the host each time.
    if (lastFailure != null && lastFailure.config().equals(config)) {
      throw lastFailure.cause();
    }
    List<BindingConfig> named = new ArrayList<>();
    for (BindingConfig binding : config.bindings()) {
      if (!config.isAutomatic(binding)) {
        named.add(binding);
      }
    }
    if (!named.isEmpty() || config.hasRoutes() || !config.logins().isEmpty()) {
      weaver.warmUp();
    }
    List<ParsedBinding> parsed =
        Syntax.parse(
            config,
            named,
            fault -> {
              throw fault;
            });
    if (config.cluster() != null) {
      Cluster.check(config);
    }
    weaver.check(parsed, TypeRules.rememberedIn(config.bindings()));
    return parsed;
  }

  /**
   * @throws ConfigException if only weaving showed that a new binding fails. The bindings have then
   *     changed, but no limit has.
   */
  void apply(WeirConfig config, List<ParsedBinding> parsed) {
    List<WovenBinding> before = weaver.bindings();
    limits.prepare(config);
    replaceBindings(new Binder(config, environment).bindAll(parsed, before));
    for (WovenBinding woven : weaver.bindings()) {
      if (woven.state() == State.FAILED && !woven.isAutomatic() && !before.contains(woven)) {
        ConfigException cause = Weaver.failureOf(woven.config(), woven.problem());
        lastFailure = new Failure(config, cause);
        throw cause;
      }
    }
    limits.configure(config);
    environment.traffic().configure(config, this::isWoven);
    share(config);
    appliedNanos = System.nanoTime();
    gapCheckPending.set(true);
    environment.unguardedLogins().forget();
  }

  private boolean isWoven(BindingConfig hook) {
    return weaver.bindings().stream()
        .anyMatch(each -> each.state() == State.WOVEN && each.config().equals(hook));
  }

  private void share(WeirConfig config) {
    // What was saved must be in force by the host's first login, and before a cluster connects.
    state.configure(config);
    if (cluster == null && config.cluster() != null) {
      cluster = new Cluster(limits, clock, log, daemons.named("cluster"));
    }
    if (cluster != null) {
      cluster.configure(config);
    }
  }

  void writeState() {
    daemons.runFor("state", WRITE_PATIENCE_MILLIS, state::writeNow);
  }

  void stopSharing() {
    daemons.runFor("state", WRITE_PATIENCE_MILLIS, state::close);
    if (cluster != null) {
      cluster.close();
    }
  }

  /** Unweaves everything. The limits let go of their waiting calls as they are swept. */
  void remove(WeirConfig last) {
    stopSharing();
    removed = limits.all();
    limits.configure(last.emptied());
    replaceBindings(List.of());
  }

  private void replaceBindings(List<WovenBinding> next) {
    long retired = faults.retired();
    for (WovenBinding binding : faults.live()) {
      retired += next.contains(binding) ? 0 : binding.faultCount();
    }
    faults = new FaultCount(next, retired);
    weaver.apply(next);
  }

  void sweep() {
    clock.tick();
    limits.sweep();
    environment.traffic().sweep(clock.nanos());
  }

  boolean isDrained() {
    return removed.stream().allMatch(Limit::isDrained);
  }

  void announcePresets(boolean isLast) {
    autoPresets.poll(weaver.bindings(), isLast);
  }

  void warnOfGapsIfDue() {
    if (System.nanoTime() - appliedNanos >= GAP_WARNING_NANOS && gapCheckPending.getAndSet(false)) {
      gaps().forEach(log::warn);
    }
  }

  List<String> gaps() {
    List<String> gaps = new ArrayList<>(Coverage.gaps(weaver.bindings()));
    gaps.addAll(environment.traffic().gaps());
    ClusterStatus sharing = clusterStatus();
    gaps.add(sharing == null ? null : sharing.gap());
    gaps.removeIf(Objects::isNull);
    return gaps;
  }

  /** What clients and their requests have shown to be amiss. */
  List<String> warnings() {
    List<String> warnings = new ArrayList<>(Explanation.callerWarnings(limits));
    warnings.addAll(environment.traffic().warnings());
    warnings.addAll(environment.unguardedLogins().warnings());
    limits.all(LockoutLimit.class).forEach(it -> warnings.addAll(it.admin().hostLockWarnings()));
    if (limits.ranShortOfHeap()) {
      warnings.add(Limits.HEAP_WARNING);
    }
    return warnings;
  }

  /** Without the scopes that only automatic presets would use, and which have not appeared. */
  List<LimitStatus> limitStatus() {
    return limits.all().stream().filter(it -> !isOnlyOnOffer(it)).map(Limit::status).toList();
  }

  private boolean isOnlyOnOffer(Limit limit) {
    List<WovenBinding> own =
        weaver.bindings().stream().filter(each -> limits.of(each.config()) == limit).toList();
    return !own.isEmpty()
        && !environment.traffic().hasLoginsFor(limit)
        && own.stream().allMatch(WovenBinding::isDormant);
  }

  @Nullable ClusterStatus clusterStatus() {
    return cluster == null ? null : cluster.status();
  }

  long faults() {
    FaultCount now = faults;
    return now.retired() + now.live().stream().mapToLong(WovenBinding::faultCount).sum();
  }
}
