package dev.weir.bench.load;

import dev.weir.bench.report.Selection;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import java.util.List;

/** Starts the servers and runs the chosen loads. */
public final class LoadSuite {
  private enum Part {
    DEMO,
    TAIL,
    BOOT
  }

  private LoadSuite() {}

  public static void run(Selection selection) {
    selection.requireAmong(Selection.words(Part.values()));
    if (!Wrk.isInstalled()) {
      System.out.println(
          "\n### Load\n\nSkipped: `wrk` is not on the PATH. Install it to run this.");
      return;
    }
    Pace pace = selection.quick() ? Pace.QUICK : Pace.FULL;
    List<Part> parts = selection.pick(Part.values());
    Throughput throughput = new Throughput(pace);
    if (parts.contains(Part.DEMO)) {
      measure(Application.DEMO, throughput);
    }
    if (parts.contains(Part.BOOT)) {
      measure(Application.BOOT, throughput);
    }
    if (parts.contains(Part.DEMO) || parts.contains(Part.BOOT)) {
      throughput.print();
    }
    if (parts.contains(Part.TAIL)) {
      try (Server server = Server.start(Application.DEMO, true)) {
        new Tail(server, pace).measure().print();
      }
    }
  }

  private static void measure(Application application, Throughput throughput) {
    System.err.println(application.title + ", warming up");
    try (Server bare = Server.start(application, false);
        Server guarded = Server.start(application, true)) {
      throughput.measure(bare, guarded);
    }
  }
}
