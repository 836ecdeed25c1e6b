package dev.weir.http;

import dev.weir.config.Term;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds the moment at which a request stops running, and its slots are freed. It is the first of
 * these:
 *
 * <ul>
 *   <li>The last of the response is about to be sent. Any later, and a client that has read it
 *       could come back before its slot.
 *   <li>No one waits for the response any more, and no thread works on it. Any earlier, and hanging
 *       up would let a client run any number of blocking handlers.
 *   <li>Nothing has been done for it for a long time. A server may never notice that a client has
 *       gone, and an application may forget a request.
 * </ul>
 */
final class Progress {
  /** Proxies and browsers give up on a silent response well before this. */
  private static final long MAX_IDLE_NANOS = TimeUnit.MINUTES.toNanos(10);

  private final boolean isHead;
  private final Runnable freeSlots;
  private final AtomicLong bytesSent = new AtomicLong();
  private int workers;
  private boolean isAbandoned;

  /** Arriving is work, so the first sweep that sees a request only starts its idle time. */
  private boolean workedSinceSweep = true;

  private long idleSince;

  Progress(boolean isHead, Runnable freeSlots) {
    this.isHead = isHead;
    this.freeSlots = freeSlots;
  }

  void write(HostCall call) {
    if (call.holds(Term.LAST) || (call.has(Term.COUNT) && isLastForClient(call))) {
      freeSlots.run();
    } else if (isHead && call.has(Term.COUNT)) {
      // The client wants nothing more, but the handler may have most of its work before it.
      abandon();
    }
  }

  /** The host may not call a write the last, though the client expects no more. */
  private boolean isLastForClient(HostCall call) {
    long sent = bytesSent.addAndGet(call.get(Term.COUNT) instanceof Number n ? n.longValue() : 0);
    String length = call.declaredLength();
    int status = call.status();
    return status == 204
        || status == 304
        || (length != null && (isHead || length.equals(Long.toString(sent))));
  }

  synchronized void beginWork() {
    workers++;
    workedSinceSweep = true;
  }

  /** Once for each {@link #beginWork}. */
  synchronized void endWork() {
    if (--workers == 0 && isAbandoned) {
      freeSlots.run();
    }
  }

  /** No one waits for the response any more. */
  synchronized void abandon() {
    isAbandoned = true;
    if (workers == 0) {
      freeSlots.run();
    }
  }

  synchronized void abandonIfIdle(long now) {
    if (workedSinceSweep || workers > 0) {
      workedSinceSweep = false;
      idleSince = now;
    } else if (now - idleSince >= MAX_IDLE_NANOS) {
      abandon();
    }
  }
}
