package dev.weir.bench.calls;

/**
 * What one call takes.
 *
 * @param spread half the range of the iterations, in nanoseconds
 */
record Cost(double nanos, double spread, double bytes) {
  Cost less(Cost baseline) {
    return new Cost(nanos - baseline.nanos, spread + baseline.spread, bytes - baseline.bytes);
  }
}
