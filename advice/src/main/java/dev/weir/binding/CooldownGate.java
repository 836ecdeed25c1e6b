package dev.weir.binding;

import dev.weir.config.ExpressionKey;
import dev.weir.policy.CooldownLimit;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A cooldown on a method. A request that has to wait returns at once, and is replayed later. */
final class CooldownGate {
  private final Site site;
  private final CooldownLimit limit;
  private final Formula when;
  private final Formula await;
  private final Formula refuse;

  /** Tells this method from others, since only a call from another one is part of its cycle. */
  private final long key;

  /** The state of a call whose body runs; in shadow mode it may be no cycle. */
  private record Running(Frame frame, boolean isCycle) {}

  private CooldownGate(Site site, CooldownLimit limit) {
    this.site = site;
    this.limit = limit;
    when = new Formula(site.when());
    await = new Formula(site.value(ExpressionKey.AWAIT));
    refuse = new Formula(Refuser.statements(site));
    key = System.identityHashCode(this);
  }

  static Layer link(Site site, CooldownLimit limit) {
    return site.layerOf(new CooldownGate(site, limit));
  }

  @Nullable Object enter(@Nullable Object[] call) {
    CallStack stack = CallStack.current();
    if (stack.hasPassed(site.method) || !limit.isOn() || Boolean.FALSE.equals(when.of(call))) {
      return null;
    }
    if (stack.inside(limit) != null && !stack.isInside(limit, key)) {
      return run(false);
    }
    CallContext context = new CallContext();
    long wait = limit.begin(() -> context.run(() -> replay(call)));
    return wait > 0 ? Optional.of(limit.deferral(wait, site.method.name())) : run(wait == 0);
  }

  private Running run(boolean isCycle) {
    Frame frame = Frame.open();
    frame.limit = limit.id();
    frame.key = key;
    return new Running(frame, isCycle);
  }

  private void replay(@Nullable Object[] call) {
    Running running = run(true);
    Object result = null;
    try {
      result = running.frame().stack.replay(site.method, call);
    } catch (Throwable thrown) {
      // The request has long returned, so this goes where the host sends uncaught exceptions.
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    } finally {
      end(running, result, call);
    }
  }

  @Nullable Object exit(
      Object state, @Nullable Object result, @Nullable Object thrown, @Nullable Object[] call)
      throws Throwable {
    if (state instanceof Optional<?> deferral) {
      Object answer = refuse.of(call, deferral.orElseThrow());
      return Refuser.deliver(site, answer == Site.FAILED ? site.returnType.zero() : answer);
    }
    end((Running) state, thrown == null ? result : null, call);
    return Layer.pass(result, thrown);
  }

  private void end(Running running, @Nullable Object result, @Nullable Object[] call) {
    Object stage =
        running.isCycle() && site.has(ExpressionKey.AWAIT) ? await.of(call, result) : result;
    running.frame().close();
    if (!running.isCycle()) {
      return;
    }
    if (stage instanceof CompletionStage<?> cycle) {
      cycle.whenComplete((value, failure) -> limit.end());
    } else {
      limit.end();
    }
  }
}
