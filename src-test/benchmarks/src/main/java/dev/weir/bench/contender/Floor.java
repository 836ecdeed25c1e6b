package dev.weir.bench.contender;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The least that a limiter does: a table look-up with a ready key, a clock read and an atomic
 * update. It is no usable limiter: a newcomer takes another's row, and opening a window is racy.
 */
final class Floor implements Guard {
  private static final int OWNER = 0;
  private static final int END = 1;
  private static final int COUNT = 2;
  private static final int IN_FLIGHT = 3;
  private static final int ROW = 4;

  private final Host host = new Host();
  private final int mask;
  private final int maxCalls;
  private final long windowNanos;
  private final AtomicLongArray failures;
  private final AtomicLongArray windows;
  private final AtomicLongArray sharedWindow = new AtomicLongArray(ROW);

  Floor(Rules rules) {
    mask = Integer.highestOneBit(rules.cap()) - 1;
    maxCalls = rules.maxCalls();
    windowNanos = rules.window().toNanos();
    failures = new AtomicLongArray(ROW * (mask + 1));
    windows = new AtomicLongArray(ROW * (mask + 1));
  }

  @Override
  public long login(Request request) {
    long key = request.number() + 1L;
    int row = row(request);
    if (failures.get(row + OWNER) == key && failures.get(row + COUNT) >= Rules.MAX_ATTEMPTS) {
      return CachedGuard.waitMillis(failures.get(row + END) - System.nanoTime());
    }
    failures.incrementAndGet(row + IN_FLIGHT);
    long verdict = host.login(request);
    failures.decrementAndGet(row + IN_FLIGHT);
    if (verdict == WRONG) {
      spend(failures, row, key, Rules.MAX_ATTEMPTS);
    } else if (failures.get(row + OWNER) == key) {
      failures.set(row + OWNER, 0);
    }
    return verdict;
  }

  @Override
  public long call(Request request) {
    long wait = spend(windows, row(request), request.number() + 1L, maxCalls);
    return wait > 0 ? wait : host.call(request);
  }

  @Override
  public long shared(Request request) {
    long wait = spend(sharedWindow, 0, 1, maxCalls);
    return wait > 0 ? wait : host.shared(request);
  }

  private int row(Request request) {
    return ROW * (request.number() * Addresses.SCATTER & mask);
  }

  private long spend(AtomicLongArray table, int row, long key, int permits) {
    long now = System.nanoTime();
    long left = table.get(row + END) - now;
    if (table.get(row + OWNER) != key || left <= 0) {
      table.setPlain(row + OWNER, key);
      table.setPlain(row + END, now + windowNanos);
      table.setPlain(row + COUNT, 0);
    } else if (table.get(row + COUNT) >= permits) {
      return CachedGuard.waitMillis(left);
    }
    table.incrementAndGet(row + COUNT);
    return 0;
  }
}
