package dev.weir.bench.memory;

import dev.weir.bench.contender.Contender;
import dev.weir.bench.report.Selection;
import dev.weir.bench.report.Table;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Compares the heap that the contenders keep for a caller. */
public final class MemorySuite {
  private static final int TARGET_BYTES = 128;

  private MemorySuite() {}

  public static void run(Selection selection) {
    selection.requireAmong(Selection.words(Tracked.values()));
    List<String> columns = new ArrayList<>(List.of("State", "Callers", "Weir"));
    Contender.PEERS.forEach(peer -> columns.add(peer.title()));
    columns.addAll(List.of("Best peer / Weir", "Target", "Result"));
    Table table =
        new Table("Memory of a tracked caller", "Bytes of live heap, keys included.", columns);
    for (Tracked tracked : selection.pick(Tracked.values())) {
      double[] weir = measure(Contender.WEIR, tracked);
      Map<Contender, double[]> peers = new EnumMap<>(Contender.class);
      for (Contender peer : Contender.PEERS) {
        if (!selection.weirOnly() && (peer.guardsLogins() || !tracked.isFailure)) {
          peers.put(peer, measure(peer, tracked));
        }
      }
      for (int size = 0; size < weir.length; size++) {
        table.row(row(tracked, size, weir[size], peers));
      }
    }
    table.print();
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

  private static List<String> row(
      Tracked tracked, int size, double weir, Map<Contender, double[]> peers) {
    List<String> cells = new ArrayList<>();
    cells.add(tracked.title);
    cells.add(Table.format("%,d", MemoryProbe.SIZES[size]));
    cells.add(Table.format("%.0f", weir));
    for (Contender peer : Contender.PEERS) {
      cells.add(peers.containsKey(peer) ? Table.format("%.0f", peers.get(peer)[size]) : Table.NONE);
    }
    if (peers.isEmpty()) {
      cells.addAll(List.of(Table.NONE, TARGET_BYTES + " B", Table.verdict(weir <= TARGET_BYTES)));
      return cells;
    }
    double ratio = Collections.min(peers.values().stream().map(b -> b[size]).toList()) / weir;
    cells.add(Table.format("%.2fx", ratio));
    cells.add(TARGET_BYTES + " B and 2x");
    cells.add(Table.verdict(weir <= TARGET_BYTES && ratio >= 2));
    return cells;
  }
}
