package dev.weir.limit;

/** What becomes of a login that has had no verdict in time. */
public enum Abandonment {
  /** Its client timed out: its permits are free. */
  EXCUSED,
  /** Its caller has abandoned another credential for that account, and only one can be right. */
  GUESS,
  /** Its caller hangs up too often: it keeps its permits for a window. */
  HELD
}
