package dev.weir.limit.lockout;

/** Counts days from a lockout's start, since a monotonic clock has no midnight. */
record Days(long firstMidnight) {
  int numberOf(long time) {
    return (int) Math.floorDiv(time - firstMidnight, Rules.DAY);
  }

  long midnight(long time) {
    return firstMidnight + numberOf(time) * Rules.DAY;
  }
}
