package dev.weir.bench.load;

import dev.weir.bench.report.Samples;
import dev.weir.bench.server.Application;
import dev.weir.bench.server.Server;
import dev.weir.bench.server.Setup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * The runs of one load on several sets of JVMs, each set with one JVM for each rival. Two JVMs
 * differ by what their compilers happened to do, so a set is one sample however long it is loaded.
 */
final class Sets {
  private final List<Map<Setup, List<Wrk>>> sets = new ArrayList<>();

  /** Starts and stops each set. Every rival takes its turn at being the first. */
  static void forEach(
      int count, Application application, List<Setup> rivals, Consumer<List<Server>> measure) {
    List<Setup> order = new ArrayList<>(rivals);
    for (int set = 1; set <= count; set++) {
      System.err.println(application.title + ", set " + set + " of " + count);
      List<Server> servers = new ArrayList<>();
      try {
        order.forEach(setup -> servers.add(new Server(application, setup)));
        measure.accept(servers);
      } finally {
        servers.forEach(Server::close);
      }
      Collections.rotate(order, 1);
    }
  }

  void add(Map<Setup, List<Wrk>> runs) {
    sets.add(runs);
  }

  /**
   * For each set, the median of this rival's runs. A lone set gives the runs themselves, whose
   * interval says nothing of other JVMs.
   */
  Samples of(Setup rival, ToDoubleFunction<Wrk> measure) {
    if (sets.size() == 1) {
      return Samples.of(sets.get(0).get(rival), measure);
    }
    return Samples.of(sets, set -> Samples.of(set.get(rival), measure).median());
  }
}
