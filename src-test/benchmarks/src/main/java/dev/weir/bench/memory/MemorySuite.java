package dev.weir.bench.memory;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Compares the heap that the contenders keep for a caller. */
public final class MemorySuite {
  private MemorySuite() {}

  public static void run(Selection selection, Figures figures) {
    selection.requireAmong(Selection.words(Tracked.values()));
    for (Tracked tracked : selection.pick(Tracked.values())) {
      double[] weir = measure(Contender.WEIR, tracked);
      Map<Contender, double[]> peers = new EnumMap<>(Contender.class);
      for (Contender peer : Contender.PEERS) {
        if (!selection.weirOnly() && (peer.guardsLogins() || !tracked.isFailure)) {
          peers.put(peer, measure(peer, tracked));
        }
      }
      for (int size = 0; size < weir.length; size++) {
        add(figures, tracked, size, weir[size], peers);
      }
    }
  }

  private static double[] measure(Contender contender, Tracked tracked) {
    System.err.println(tracked.title + ", " + contender.title());
    Exit exit =
        Jvm.launching("-cp", System.getProperty("java.class.path"), MemoryProbe.class.getName())
            // By default a full collection may leave some garbage in place.
            .options("-Xmx1g", "-XX:MarkSweepAlwaysCompactCount=1")
            .options(contender.jvmOptions(tracked.form, MemoryProbe.RULES).toArray(String[]::new))
            .args(contender.name(), tracked.name())
            .run()
            .requireSuccess();
    contender.requireSound(exit.output());
    return exit.out()
        .lines()
        .filter(line -> line.startsWith("bytes="))
        .mapToDouble(line -> Double.parseDouble(line.substring("bytes=".length())))
        .toArray();
  }

  private static void add(
      Figures figures, Tracked tracked, int size, double weir, Map<Contender, double[]> peers) {
    Optional<Contender> best =
        peers.keySet().stream().min(Comparator.comparingDouble(peer -> peers.get(peer)[size]));
    figures.add(
        Table.format(
            "Heap for each of %,d callers with %s", MemoryProbe.SIZES[size], tracked.title),
        Table.format("%.0f B", weir),
        best.map(peer -> Table.format("%s: %.0f B", peer.title(), peers.get(peer)[size]))
            .orElse(Table.NONE),
        best.map(peer -> Table.format("%.2fx", peers.get(peer)[size] / weir)).orElse(Table.NONE));
  }
}
