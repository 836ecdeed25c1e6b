package dev.weir.binding;

import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.CooldownLimit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cooldown on a method. A request that has to wait returns at once, and is replayed later. */
record CooldownGate(JoinPoint point, CooldownLimit limit, CompletionWatcher watcher)
    implements Gate {
  /** No cycle has this number, so none is ended by it. */
  private static final long NO_CYCLE = -1;

  static Layer link(JoinPoint point, CooldownLimit limit) {
    Gate gate = new CooldownGate(point, limit, new CompletionWatcher(point));
    return GateLayer.link(point, limit, gate, Headers.link(point));
  }

  @Override
  public boolean keepsCall() {
    return true;
  }

  public @Nullable Object enter(Frame frame, @Nullable Object @Nullable [] call) {
    // Only a call from another bound method is part of that method's cycle.
    if (frame.stack.inside(limit) != null && frame.stack.inside(limit, point.id) == null) {
      return run(frame, false);
    }
    CallContext context = new CallContext();
    long wait = limit.begin(() -> context.run(() -> replay(Objects.requireNonNull(call))));
    return wait > 0
        ? Optional.of(limit.deferral(wait, point.method.name()))
        : run(frame, wait == 0);
  }

  /** In shadow mode a call may be no cycle. */
  private Frame run(Frame frame, boolean isCycle) {
    frame.limit = limit.id();
    frame.key = point.id;
    frame.ticket = isCycle ? limit.cooldown.cycle() : NO_CYCLE;
    return frame;
  }

  private void replay(@Nullable Object[] call) {
    try {
      watcher.replay(this, call, frame -> run(frame, true));
    } catch (Throwable thrown) {
      // The request has long returned, so this goes where the host sends uncaught exceptions.
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }
  }

  @Override
  public void exit(Frame frame, Verdict verdict) {
    limit.cooldown.end(frame.ticket);
  }

  @Override
  public void returned(Frame frame) {
    limit.cooldown.detach(frame.ticket);
  }
}
