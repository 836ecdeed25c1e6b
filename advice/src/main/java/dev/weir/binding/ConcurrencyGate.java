package dev.weir.binding;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ExpressionKey;
import dev.weir.limit.concurrency.Permits;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.ConcurrencyLimit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A concurrency limit on a method. A call holds a permit until it, or its stage, has ended. */
record ConcurrencyGate(
    ConcurrencyLimit limit, HeaderReader headers, boolean hasAddress, boolean keepsCall)
    implements KeyedGate {

  static Layer link(JoinPoint point, ConcurrencyLimit limit) {
    Headers headers = Headers.link(point);
    // A generic method's result may turn out to be a stage.
    boolean mayEndLater = point.endsLater() || point.returnType.type() == Object.class;
    Gate gate =
        new ConcurrencyGate(limit, headers.reader(), point.has(ExpressionKey.ADDRESS), mayEndLater);
    return GateLayer.link(point, limit, gate, headers);
  }

  @Override
  public long take(Frame frame, @Nullable Object user, @Nullable Object @Nullable [] call) {
    frame.permit = limit.acquire(frame.key);
    return frame.permit == null ? ConcurrencyLimit.WAIT : 0;
  }

  /** Either call may be the last to end. */
  @Override
  public void join(Frame frame, Frame outer, @Nullable Object @Nullable [] call) {
    if (outer.holders == null) {
      outer.holders = new AtomicInteger(1);
    }
    outer.holders.incrementAndGet();
    frame.holders = outer.holders;
    frame.permit = outer.permit;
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

  private void release(Frame frame) {
    Permits.Count permit = frame.permit;
    frame.permit = null;
    if (permit != null && (frame.holders == null || frame.holders.decrementAndGet() == 0)) {
      permit.release();
    }
  }
}
