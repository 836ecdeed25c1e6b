package dev.weir.agent;

import dev.weir.agent.log.QueuedLog;
import dev.weir.agent.weave.Coverage;
import dev.weir.agent.weave.ModuleOpener;
import dev.weir.agent.weave.Weaver;
import dev.weir.agent.weave.WovenBinding;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.binding.Binding;
import dev.weir.binding.Environment;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.ConfigException;
import dev.weir.config.MethodPattern;
import dev.weir.config.WeirConfig;
import dev.weir.policy.Limits;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The running agent: a config, the limits that it sets, and the classes that are woven for it. */
final class Weir {
  /** How late a deferred restart or the end of a wait may be. */
  private static final long SWEEP_MILLIS = 100;

  private final QueuedLog log = new QueuedLog(System.err);
  private final Limits limits =
      new Limits(System::nanoTime, new SplittableRandom().nextLong(), log);
  private final Weaver weaver;
  private final Environment environment;
  private List<Binding> bindings = List.of();

  Weir(Instrumentation instrumentation) {
    weaver = new Weaver(instrumentation, log);
    environment =
        new Environment(
            limits,
            log,
            new ModuleOpener(instrumentation),
            Executors.newCachedThreadPool(Weir::daemon));
  }

  void start(WeirConfig config) {
    apply(config);
    for (WovenBinding woven : weaver.bindings()) {
      if (woven.state() == State.FAILED) {
        MethodPattern method = woven.binding().config().method();
        throw new ConfigException(
            method.source().at(), "binding " + method + " failed: " + woven.problem());
      }
    }
    log.flush();
    ScheduledExecutorService timer = Executors.newScheduledThreadPool(2, Weir::daemon);
    var unusedSweep =
        timer.scheduleWithFixedDelay(
            limits::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    var unusedFlush =
        timer.scheduleWithFixedDelay(log::flush, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    var unusedGaps =
        timer.schedule(
            () -> Coverage.gaps(weaver.bindings()).forEach(log::warn), 1, TimeUnit.MINUTES);
    Runtime.getRuntime()
        .addShutdownHook(
            daemon(
                () -> {
                  limits.summarize();
                  log.flush();
                }));
  }

  /**
   * @throws ConfigException before anything has changed
   */
  private void apply(WeirConfig config) {
    List<ParsedBinding> parsed = new ArrayList<>();
    for (BindingConfig binding : config.bindings()) {
      parsed.add(new ParsedBinding(binding));
    }
    weaver.check(parsed);
    limits.configure(config);
    bindings = Binding.bind(parsed, bindings, environment);
    weaver.apply(bindings);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(null, task, "weir", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Weir.class.getClassLoader());
    return thread;
  }
}
