package dev.weir.http;

import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/** One thing that Weir does with one request. Its {@link Exchange} calls these in their order. */
interface Feature {
  /**
   * Decides on a request whose body is held, if that was wanted. It may {@link HostCall#putOff put
   * the call off}, and is then asked again.
   */
  default @Nullable Refusal admit(HostCall call) {
    return null;
  }

  /** Whether {@link #admitUser} is due once the host has authenticated the request. */
  default boolean awaitsUser() {
    return false;
  }

  default @Nullable Refusal admitUser(@Nullable String user, HostCall call) {
    return null;
  }

  /** What a client that wants no page is sent, if this feature has refused the request. */
  default Answer answerTo(Refusal refusal) {
    return Answer.error(refusal);
  }

  /** It comes more than once, since an error or the application may replace the headers. */
  default void writeHeaders(HostCall call) {}

  /** The response's head is final, and as much of its body is known as was wanted. */
  default void judge(Response response) {}

  /** The request no longer counts as running. It may come more than once, on any thread. */
  default void freeSlots() {}

  /** Nothing more will be heard of the request. */
  default void end() {}
}
