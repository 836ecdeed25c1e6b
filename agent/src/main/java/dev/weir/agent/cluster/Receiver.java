package dev.weir.agent.cluster;

import dev.weir.limit.Clock;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the stream, and turns to the store's sets for whatever it may have missed. */
final class Receiver implements Link.Job {
  /** A replica that a flood keeps behind the trim must still find time for the stream. */
  private static final long CATCH_UP_MILLIS = 1000;

  /** The guard's sets are far larger, and what a flood makes a replica miss there can wait. */
  private static final long COUNTS_MILLIS = 30_000;

  /** Clocks drift apart by far less than a millisecond in this time. */
  private static final long READ_TIME_MILLIS = 1000;

  /** Well within the connection's timeout, so that a silent server is noticed. */
  private static final int WAIT_MILLIS = 500;

  /** A wait of zero would be endless. */
  private static final int SHORTEST_WAIT_MILLIS = 1;

  /** The whole stream. The bound is for a flood that outruns this replica. */
  private static final int MAX_PAGES = Store.STREAM_LENGTH / Store.PAGE;

  private final Limits limits;
  private final Inbox inbox;
  private final Interval catchUpDue;
  private final Interval countsDue;
  private final Interval timeDue;
  private String cursor = Store.START;
  private boolean missedSome;
  private boolean missedCounts;

  Receiver(Limits limits, Inbox inbox, Clock clock) {
    this.limits = limits;
    this.inbox = inbox;
    catchUpDue = new Interval(CATCH_UP_MILLIS, clock);
    countsDue = new Interval(COUNTS_MILLIS, clock);
    timeDue = new Interval(READ_TIME_MILLIS, clock);
  }

  @Override
  public void join(Store store) {
    inbox.listenTo(store.cluster);
    if (!store.holds(cursor)) {
      // This may be another stream, with lower ids. The inbox skips the batches that it has had.
      cursor = Store.START;
    }
    catchUp(store);
    catchUpOnCounts(store);
    int pages = MAX_PAGES;
    while (pages > 0 && readPage(store, SHORTEST_WAIT_MILLIS)) {
      pages--;
    }
  }

  @Override
  public void step(Store store) {
    readPage(store, WAIT_MILLIS);
    if (timeDue.tick()) {
      store.readTime();
    }
    if (missedSome && catchUpDue.tick()) {
      catchUp(store);
    }
    if (missedCounts && countsDue.tick()) {
      catchUpOnCounts(store);
    }
  }

  private void catchUpOnCounts(Store store) {
    missedCounts = false;
    for (Limit limit : limits.all()) {
      if (limit instanceof LockoutLimit) {
        store.readCounts(limit, inbox::restore);
      }
    }
  }

  /** Tells whether more may be waiting. */
  private boolean readPage(Store store, int waitMillis) {
    Map<String, @Nullable Batch> page = store.read(cursor, waitMillis);
    boolean full = page.size() == Store.PAGE;
    missedSome |= full && !store.holds(cursor);
    missedCounts |= missedSome;
    page.values().forEach(inbox::foresee);
    page.forEach(
        (id, batch) -> {
          inbox.accept(batch);
          cursor = id;
        });
    return full;
  }

  private void catchUp(Store store) {
    missedSome = false;
    store.readUnlocks(inbox::restore);
    for (Limit limit : limits.all()) {
      if (limit instanceof LockoutLimit) {
        store.readLocks(limit, inbox::restore);
      }
    }
  }
}
