package dev.weir.bench.calls;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.harness.Scratch;
import dev.weir.policy.Admission;
import dev.weir.policy.Limits;
import dev.weir.policy.Routes;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.slf4j.helpers.NOPLogger;

/** Admits requests that match each route in turn. Only the number of routes varies. */
@State(Scope.Benchmark)
public class RouteBenchmark {
  static final int FEW = 10;
  static final int MANY = 1_000;

  private static final String[] SHAPES = {"/api/v1/r%04d/**", "GET /shop/*/r%04d", "/r%04d/list"};

  @Param("0")
  public int routes;

  private final String[] paths = new String[MANY];
  private Limits limits;
  private int next;

  @Setup
  public void prepare() {
    String budgets =
        IntStream.range(0, FEW).mapToObj(this::budget).collect(Collectors.joining(",\n"));
    limits = new Limits(System::nanoTime, new Random(1)::nextLong, NOPLogger.NOP_LOGGER);
    limits.configure(ConfigReader.read(Scratch.file("weir.json", "{limits: {" + budgets + "}}")));
    Arrays.setAll(
        paths,
        i -> route(i % routes).replace("GET ", "").replace("**", "a/17").replace("*", "books"));
  }

  @Benchmark
  public Admission admit() {
    next = next + 1 == MANY ? 0 : next + 1;
    Routes all = limits.routes();
    Admission admission =
        all.admit(all.covering("GET", paths[next], null), "203.0.113.7", HeaderReader.NONE);
    if (admission == null || admission.refusal() != null) {
      throw new IllegalStateException(paths[next] + " was not matched and admitted");
    }
    return admission;
  }

  private String budget(int number) {
    String covered =
        IntStream.iterate(number, i -> i < routes, i -> i + FEW)
            .mapToObj(i -> "'" + route(i) + "'")
            .collect(Collectors.joining(", "));
    return "limit%s: { kind: 'budget', routes: [%s], maxCalls: 1000000000, windowMs: 60000 }"
        .formatted(number, covered);
  }

  private static String route(int number) {
    return SHAPES[number % SHAPES.length].formatted(number);
  }
}
