package dev.weir.bench.calls;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH, one forked JVM for each figure. */
final class Trials {
  /**
   * Fixed sizes, so that no trial measures a growing heap; the young part is touched in warm-up.
   */
  private static final List<String> HEAP = List.of("-Xms2g", "-Xmx2g", "-Xmn256m", "-XX:+UseG1GC");

  /**
   * A peer that stores a new object in a long-lived one, as Bucket4j does, takes twice as long once
   * the collector has promoted that. With so large a young part, it is not promoted in time.
   */
  private static final List<String> LARGE_YOUNG = List.of("-Xmn1500m", "-XX:+AlwaysPreTouch");

  /** On two cores, the compiler needs over two seconds for a guarded login. */
  private static final int WARMUPS = 10;

  private static final int ITERATIONS = 5;
  private static final int WARMUP_MS = 350;
  private static final int MEASUREMENT_MS = 250;

  private final Options user;
  private final int forks;
  private final boolean showJmh;

  /** The user's options win over the timing here, and bring JMH's own output to standard error. */
  Trials(List<String> jmhOptions, int forks) {
    this.forks = forks;
    try {
      user = new CommandLineOptions(jmhOptions.toArray(String[]::new));
    } catch (CommandLineOptionException e) {
      throw new UsageException("JMH: " + e.getMessage());
    }
    showJmh = !jmhOptions.isEmpty();
  }

  /** A peer's better figure: with its objects young, or with them promoted. */
  Cost measureAtBest(Scenario scenario, Contender peer) {
    Cost usual = measure(scenario, peer);
    Cost young = measure(scenario, peer, LARGE_YOUNG);
    return young.nanos() < usual.nanos() ? young : usual;
  }

  Cost measure(Scenario scenario, Contender contender) {
    return measure(scenario, contender, List.of());
  }

  private Cost measure(Scenario scenario, Contender contender, List<String> heap) {
    List<String> jvm = new ArrayList<>(heap);
    jvm.addAll(contender.jvmOptions(scenario.variant().form, scenario.rules()));
    // The baseline has little code to compile.
    int haste = contender == Contender.BARE ? 2 : 1;
    ChainedOptionsBuilder options =
        options(haste, jvm)
            .include(CallBenchmark.class.getName())
            .param("job", scenario.job().name())
            .param("variant", scenario.variant().name())
            .param("contender", contender.name())
            .threads(user.getThreads().orElse(scenario.variant().threads));
    return cost(run(options, contender::requireSound));
  }

  Cost measureRoutes(int routes) {
    ChainedOptionsBuilder options =
        options(1, List.of())
            .include(RouteBenchmark.class.getName())
            .param("routes", String.valueOf(routes));
    return cost(run(options, output -> {}));
  }

  private static Cost cost(RunResult result) {
    Samples nanos = new Samples();
    Samples bytes = new Samples();
    for (BenchmarkResult fork : result.getBenchmarkResults()) {
      for (IterationResult iteration : fork.getIterationResults()) {
        nanos.add(iteration.getPrimaryResult().getScore());
        bytes.add(iteration.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
      }
    }
    return new Cost(nanos.median(), (nanos.max() - nanos.min()) / 2, bytes.median());
  }

  private RunResult run(ChainedOptionsBuilder options, Consumer<String> checkOutput) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream capture = new PrintStream(output, true);
    OutputFormat format = OutputFormatFactory.createFormatInstance(capture, VerboseMode.NORMAL);
    // JMH passes what a fork prints to these two, past its own format.
    PrintStream out = System.out;
    PrintStream err = System.err;
    System.setOut(capture);
    System.setErr(capture);
    try {
      RunResult result = new Runner(options.build(), format).runSingle();
      checkOutput.accept(output.toString());
      if (showJmh) {
        err.print(output);
      }
      return result;
    } catch (RunnerException e) {
      throw new IllegalStateException("The trial failed:\n" + output, e);
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }

  private ChainedOptionsBuilder options(int haste, List<String> jvmOptions) {
    List<String> jvm = new ArrayList<>(HEAP);
    jvm.addAll(jvmOptions);
    return new OptionsBuilder()
        .parent(user)
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(user.getForkCount().orElse(forks))
        .warmupIterations(user.getWarmupIterations().orElse(WARMUPS))
        .warmupTime(user.getWarmupTime().orElse(TimeValue.milliseconds(WARMUP_MS / haste)))
        .measurementIterations(user.getMeasurementIterations().orElse(ITERATIONS))
        .measurementTime(
            user.getMeasurementTime().orElse(TimeValue.milliseconds(MEASUREMENT_MS / haste)))
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .jvmArgs(jvm.toArray(String[]::new));
  }
}
