package dev.weir.limit;

/** What a {@link Table} must know of its entries: when they end, and which to drop first. */
interface Retention {
  /** Ranks are below this. */
  int RANKS = 4;

  /** Forgets what has run out. An entry that has nothing left must become empty. */
  void age(Entry entry, long now);

  /** A full table drops the lowest ranks first. */
  int rank(Entry entry);
}
