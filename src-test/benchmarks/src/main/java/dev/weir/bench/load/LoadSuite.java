package dev.weir.bench.load;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.List;

/** Starts the servers and runs the chosen loads. */
public final class LoadSuite {
  private enum Part {
    SLOW_CHECK,
    BOOT,
    ROUTES,
    QUOTA,
    BOOT_GUESSES,
    DEMO,
    TAIL
  }

  private static final List<Part> USUAL =
      List.of(Part.SLOW_CHECK, Part.BOOT, Part.ROUTES, Part.QUOTA);

  // Sets of JVMs: many where the question is about 2%, and few where it is about a factor.
  private static final int MANY = 5;
  private static final int FEW = 2;

  private LoadSuite() {}

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(Selection.words(Part.values()));
    if (!Wrk.isInstalled()) {
      figures.fail("Not measured: load. Install `wrk`, and put it on the PATH.");
      return;
    }
    for (Part part : selection.filters().isEmpty() ? USUAL : selection.pick(Part.values())) {
      figures.attempt(Selection.word(part), () -> measure(part, selection, figures));
    }
  }

  private static void measure(Part part, Selection selection, Figures figures) {
    Pace pace = selection.quick() ? Pace.QUICK : Pace.FULL;
    switch (part) {
      case SLOW_CHECK -> new SlowCheck(pace, figures).measure();
      case BOOT ->
          new Throughput(Application.BOOT, pace.finer(), selection.jvms(MANY), figures)
              .rightLogins();
      case ROUTES -> new RouteBudget(pace, selection.jvms(FEW), figures).measure();
      case QUOTA -> new Quota(pace, selection.jvms(FEW), figures).measure();
      case BOOT_GUESSES ->
          new Throughput(Application.BOOT, pace, selection.jvms(FEW), figures).guesses();
      case DEMO ->
          new Throughput(Application.DEMO, pace, selection.jvms(MANY), figures).rightLogins();
      case TAIL -> {
        try (Server server = new Server(Application.DEMO, Setup.WEIR)) {
          new Tail(server, figures).measure(pace.rounds());
        }
      }
    }
  }
}
