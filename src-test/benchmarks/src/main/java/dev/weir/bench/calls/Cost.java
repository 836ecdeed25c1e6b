package dev.weir.bench.calls;

import dev.weir.bench.report.Table;

/**
 * What one call takes.
 *
 * @param spread half the range of the iterations, in nanoseconds
 */
record Cost(double nanos, double spread, double bytes) {
  String describe() {
    return Table.format("%,d ns, %,d B", Math.round(nanos), Math.round(bytes));
  }

  Cost less(Cost baseline) {
    return new Cost(nanos - baseline.nanos, spread + baseline.spread, bytes - baseline.bytes);
  }
}
