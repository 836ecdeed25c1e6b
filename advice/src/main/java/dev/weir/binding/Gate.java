package dev.weir.binding;

import dev.weir.limit.lockout.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of limit does as a call enters its method, and when that call has ended. {@link
 * GateLayer} evaluates the binding's expressions for it, and {@link CompletionWatcher} finds the
 * end of a call that outlasts its method.
 */
interface Gate {
  /**
   * Decides on a call. A value is null if the binding lacks its key, and {@link JoinPoint#FAILED}
   * if its expression failed. They come one by one, since an object to hold them would be
   * allocated.
   *
   * @param request what the binding's {@link Headers} need of the call
   * @param account the value of {@code account} or {@code user}
   * @param device the value of {@code device}, {@code tenant} or {@code browser}
   * @param identity the value of {@code attempt} or {@code instance}
   * @param call {@code this, $0...}, if the gate {@link #readsCall}
   * @return the frame to run the body, null to leave the call alone, or an {@code Optional} of the
   *     {@code Refusal} or {@link Placeholder} that takes the body's place
   */
  @Nullable Object enter(
      Frame frame,
      @Nullable Object address,
      @Nullable Object request,
      @Nullable Object account,
      @Nullable Object credential,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object identity,
      @Nullable Object @Nullable [] call);

  /** The call has ended. This comes once, on any thread if the gate {@link #keepsCall}. */
  default void exit(Frame frame, Verdict verdict) {}

  /** The method of a gate that {@link #keepsCall} has returned, though the call may go on. */
  default void returned(Frame frame) {}

  /**
   * The call was cancelled, which ends it. Its work may go on, and another exit can then follow.
   */
  default void cancel(Frame frame) {
    exit(frame, Verdict.NEUTRAL);
  }

  /** Whether it may need the call after the method has returned. Its frames are then not reused. */
  default boolean keepsCall() {
    return false;
  }

  /** Whether {@link #enter} needs the call. */
  default boolean readsCall() {
    return keepsCall();
  }

  /** What a postponed call returns for now. */
  record Placeholder(@Nullable Object value) {}
}
