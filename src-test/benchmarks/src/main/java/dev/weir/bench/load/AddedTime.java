package dev.weir.bench.load;

import dev.weir.bench.report.Figures;
import dev.weir.bench.report.Samples;
import dev.weir.bench.report.Table;
import dev.weir.bench.server.Setup;

/** The CPU time that Weir and the Bucket4j starter each add to a request of the bare host. */
final class AddedTime {
  /** The target: half the starter's added time. */
  private static final int TIMES_BETTER = 2;

  private AddedTime() {}

  /** Weir's share may be lost in the noise, or even negative, so no ratio decides the result. */
  static void report(String what, Sets sets, Setup withWeir, Setup withStarter, Figures figures) {
    Samples bare = sets.of(Setup.NOTHING, Wrk::cpuMicros);
    Samples weir = sets.of(withWeir, Wrk::cpuMicros).minus(bare);
    Samples starter = sets.of(withStarter, Wrk::cpuMicros).minus(bare);
    Samples lead = starter.combine(weir, (theirs, ours) -> theirs - TIMES_BETTER * ours);
    figures.add(
        what + Table.format(" of %.0f µs", bare.mean()),
        weir.describeMean("%.1f") + " µs",
        "Bucket4j starter: " + starter.describeMean("%.1f") + " µs",
        weir.mean() > 0 ? Table.format("%.2fx", starter.mean() / weir.mean()) : Table.NONE,
        TIMES_BETTER + "x",
        lead.verdict(0));
  }
}
