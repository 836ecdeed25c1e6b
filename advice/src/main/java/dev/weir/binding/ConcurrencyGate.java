package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.limit.Permits;
import dev.weir.limit.Verdict;
import dev.weir.policy.ConcurrencyLimit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A concurrency limit on a method. A call holds a permit until it, or its stage, has ended. */
record ConcurrencyGate(
    ConcurrencyLimit limit, HeaderReader headers, boolean hasAddress, boolean keepsCall)
    implements KeyedGate {

  static Layer link(Site site, ConcurrencyLimit limit) {
    Headers headers = Headers.link(site);
    // A generic method's result may turn out to be a stage.
    boolean mayEndLater = site.endsLater() || site.returnType.type() == Object.class;
    Gate gate =
        new ConcurrencyGate(limit, headers.reader(), site.has(ExpressionKey.ADDRESS), mayEndLater);
    return GateLayer.link(site, limit, gate, headers);
  }

  @Override
  public long take(Frame frame, @Nullable Object @Nullable [] call) {
    frame.ticket = limit.acquire(frame.key);
    return frame.ticket == Permits.NONE ? ConcurrencyLimit.WAIT : 0;
  }

  /** Either call may be the last to end. */
  @Override
  public void join(Frame frame, Frame outer, @Nullable Object @Nullable [] call) {
    if (outer.holders == null) {
      outer.holders = new AtomicInteger(1);
    }
    outer.holders.incrementAndGet();
    frame.holders = outer.holders;
    frame.ticket = outer.ticket;
  }

  @Override
  public void exit(Frame frame, Verdict verdict) {
    if (keepsCall) {
      // A cancellation and the end may both come, on any threads.
      synchronized (frame) {
        release(frame);
      }
    } else {
      release(frame);
    }
  }

  @Override
  public void cancel(Frame frame) {
    exit(frame, Verdict.NEUTRAL);
  }

  private void release(Frame frame) {
    int ticket = (int) frame.ticket;
    frame.ticket = Permits.NONE;
    if (ticket != Permits.NONE && (frame.holders == null || frame.holders.decrementAndGet() == 0)) {
      limit.release(frame.key, ticket);
    }
  }
}
