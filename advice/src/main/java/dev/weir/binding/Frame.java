package dev.weir.binding;

import dev.weir.caller.Caller;
import dev.weir.limit.concurrency.Permits;
import dev.weir.policy.Attempt;
import dev.weir.policy.Charge;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One layer's state between entry and exit. */
final class Frame {
  /** The exit of a layer that has no use for the outcome. */
  static final MethodHandle CLOSE_AND_PASS = Handles.find(Frame.class, "closeAndPass");

  final CallStack stack;
  final int depth;

  /** Whether its gate needs it after it is closed, so that it is not reused. */
  final boolean kept;

  /** The id of a gate's limit; otherwise zero. */
  int limit;

  /** The id of a lockout gate's join point. */
  int point;

  /** A budget's bucket, a cooldown's join point, or the hash of a lockout gate's account. */
  long key;

  /** The cycle of a cooldown. */
  long ticket;

  Permits.@Nullable Count permit;

  /** How many nested calls still need the permit; null if this is the only one. */
  @Nullable AtomicInteger holders;

  /** What the call owes a budget, if that is more than a plain count. */
  @Nullable Charge charge;

  /** Hears the result or the exception of a kept frame's call, just before its gate's exit. */
  @Nullable BiConsumer<@Nullable Object, @Nullable Throwable> outcomeListener;

  /** If it is not null, the {@link #values} are the arguments of that hook. */
  @Nullable ServingLayer serving;

  int refusalsBefore;

  /** Its {@code when} failed, so the call may be no login at all, and must reset nothing. */
  boolean doubtful;

  private @Nullable Attempt own;
  private @Nullable Attempt joined;
  private @Nullable Caller caller;

  @Nullable Object[] values = {};

  /** Its first {@link #rememberedCount} values are those that it hides in these slots. */
  private int[] slots = {};

  private int rememberedCount;

  Frame(CallStack stack, int depth, boolean kept) {
    this.kept = kept;
    this.stack = stack;
    this.depth = depth;
  }

  static Frame open() {
    return CallStack.current().open(/* kept= */ false);
  }

  /** The exit that does this with its parameters, closes the frame and passes the outcome on. */
  static MethodHandle closingAfter(MethodHandle action) {
    // A frame that a stack overflow left open would take in the thread's next caller.
    MethodHandle closeAndThrow = Handles.find(Frame.class, "closeAndThrow");
    return MethodHandles.foldArguments(
        Handles.leading(CLOSE_AND_PASS, action.type()),
        MethodHandles.catchException(action, Throwable.class, closeAndThrow));
  }

  @Nullable Object closeAndPass(@Nullable Object result, @Nullable Object thrown) throws Throwable {
    close();
    return Layer.pass(result, thrown);
  }

  static void closeAndThrow(Throwable thrown, Frame frame) throws Throwable {
    frame.close();
    throw thrown;
  }

  void close() {
    stack.close(this);
  }

  void reset() {
    limit = 0;
    joined = null;
    holders = null;
    charge = null;
    if (serving != null) {
      serving = null;
      Arrays.fill(values, null);
    }
    while (rememberedCount > 0) {
      stack.remembered[slots[--rememberedCount]] = values[rememberedCount];
      values[rememberedCount] = null;
    }
  }

  Caller caller() {
    if (caller == null) {
      caller = new Caller();
    }
    return caller;
  }

  /** An attempt to fill in. */
  Attempt newAttempt(LockoutLimit lockout) {
    if (own == null || !own.isReusableFor(lockout)) {
      own = lockout.newAttempt();
    }
    return own;
  }

  /** The attempt that this frame has joined, or else its own. */
  Attempt attempt() {
    return joined != null ? joined : Objects.requireNonNull(own);
  }

  /** Whether it is a gate's, or a password check's, that still awaits its verdict. */
  boolean isChecking() {
    Attempt attempt = joined != null ? joined : own;
    return limit != 0
        && attempt != null
        && attempt.origin() != Attempt.Origin.ROUTE
        && attempt.isOpen();
  }

  void join(Attempt attempt) {
    joined = attempt;
  }

  /** Sets a value aside. Until {@link #remember}, expressions still see the outer ones. */
  void put(int index, @Nullable Object value) {
    if (index >= values.length) {
      values = Arrays.copyOf(values, 2 * index + 2);
    }
    values[index] = value;
  }

  /**
   * @param slots one for each value that was put
   */
  Frame remember(int[] slots) {
    this.slots = slots;
    for (int slot : slots) {
      if (slot >= stack.remembered.length) {
        stack.remembered = Arrays.copyOf(stack.remembered, slot + 1);
      }
      Object hidden = stack.remembered[slot];
      stack.remembered[slot] = values[rememberedCount];
      values[rememberedCount++] = hidden;
    }
    return this;
  }
}
