package dev.weir.limit;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that all tables may take together, so that no flood crowds the host out of its heap.
 *
 * <p>A table may take two thirds of what the others leave. So one that is flooded alone gets most
 * of the share, several come to equal parts, and only the largest ever give way. Familiar places
 * give way to each other alone, since no flood of failures may displace them.
 */
public final class HeapShare {
  /** Whoever raises {@code maxEntries} above its default has sized the heap for it. */
  private static final int DEFAULT_ENTRIES = 1 << 16;

  /** A table can still count when waits, which nothing may drop, have taken the whole share. */
  private static final long LEAST_BYTES = 256 * 1024;

  private final long bytes;
  private final AtomicLong takenByAll = new AtomicLong();
  private final AtomicLong takenByPlaces = new AtomicLong();
  private volatile boolean ranShort;

  public HeapShare(long bytes) {
    this.bytes = bytes;
  }

  public static HeapShare ofThisHeap() {
    return new HeapShare(Runtime.getRuntime().maxMemory() / 4);
  }

  /** Whether a table has ever had to turn a key away that {@code maxEntries} had room for. */
  public boolean ranShort() {
    return ranShort;
  }

  public Part newPart(boolean hasPlaces) {
    return new Part(hasPlaces);
  }

  /** What one table holds of the share. */
  public final class Part {
    private final boolean hasPlaces;
    private volatile long held;
    private volatile boolean bounded;

    private Part(boolean hasPlaces) {
      this.hasPlaces = hasPlaces;
    }

    /** The bytes that the table may hold now. */
    public long allowance() {
      long left = bytes - (hasPlaces ? takenByPlaces : takenByAll).get() + held;
      return bounded ? Math.max(LEAST_BYTES, left / 3 * 2) : Long.MAX_VALUE;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The monitor makes it atomic.
    public synchronized void add(long more) {
      charge(bounded ? more : 0);
      held += more;
    }

    public synchronized void setMaxEntries(int maxEntries) {
      long before = bounded ? held : 0;
      bounded = maxEntries <= DEFAULT_ENTRIES;
      charge((bounded ? held : 0) - before);
    }

    public void noteShortage() {
      // A write for each key of a flood would make the threads fight over it.
      if (!ranShort) {
        ranShort = true;
      }
    }

    private void charge(long more) {
      takenByAll.addAndGet(more);
      takenByPlaces.addAndGet(hasPlaces ? more : 0);
    }
  }
}
