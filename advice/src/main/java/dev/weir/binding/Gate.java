package dev.weir.binding;

import dev.weir.limit.lockout.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of limit does as a call enters its method, and when that call has ended. {@link
 * CompletionWatcher} finds the end of a call that outlasts its method.
 *
 * <p>A gate has a public method {@code enter}, which takes a {@link Frame} and then the values that
 * it asks to be {@link Given}. A parameter that is an array gets {@code this, $0...} if the gate
 * {@link #readsCall}. The method returns the frame to run the body, null to leave the call alone,
 * or an {@code Optional} of the {@code Refusal} or {@link Placeholder} that takes its place.
 */
interface Gate {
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

  /** Whether {@code enter} needs the call. */
  default boolean readsCall() {
    return keepsCall();
  }

  /** What a postponed call returns for now. */
  record Placeholder(@Nullable Object value) {}
}
