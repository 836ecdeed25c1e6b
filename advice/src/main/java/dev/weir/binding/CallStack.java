package dev.weir.binding;

import dev.weir.http.HostCall;
import dev.weir.policy.Limit;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The layers that a thread is inside. It lets nested gates, reports and remembered values find each
 * other. Frames are reused, so that a call allocates nothing, and hold nothing of the host's once
 * they are closed.
 */
final class CallStack {
  private static final ThreadLocal<CallStack> CURRENT = ThreadLocal.withInitial(CallStack::new);

  /** By {@link Remembered#slot}. A frame keeps the values that it hides, and puts them back. */
  @Nullable Object[] remembered = {};

  private Frame[] frames = new Frame[2];
  private int depth;

  /** The layer that is calling its own method again, until the call gets back to it. */
  private @Nullable WovenMethod replayed;

  private int refusals;
  private @Nullable Object lastRefusal;
  private @Nullable JoinPoint lastRefuser;

  static CallStack current() {
    return CURRENT.get();
  }

  /**
   * @param kept whether the frame is to stay as it is once it is closed
   */
  Frame open(boolean kept) {
    if (depth == frames.length) {
      frames = Arrays.copyOf(frames, 2 * depth);
    }
    if (kept || frames[depth] == null) {
      frames[depth] = new Frame(this, depth, kept);
    }
    Frame frame = frames[depth++];
    frame.refusalsBefore = refusals;
    return frame;
  }

  /**
   * The frame of a layer that applies to the call; null if a replayed call has been through it.
   *
   * @param when true, or {@link JoinPoint#FAILED}
   */
  static @Nullable Frame openFor(WovenMethod layer, boolean kept, Object when) {
    CallStack stack = current();
    if (stack.hasPassed(layer)) {
      return null;
    }
    Frame frame = stack.open(kept);
    frame.doubtful = when == JoinPoint.FAILED;
    return frame;
  }

  /** Also closes any frame inside it that a stack overflow kept from closing itself. */
  void close(Frame frame) {
    while (depth > frame.depth) {
      Frame closed = frames[depth - 1];
      if (closed.kept) {
        frames[depth - 1] = null;
      } else {
        closed.reset();
      }
      depth--;
    }
    if (depth == 0 && lastRefuser != null) {
      lastRefusal = null;
      lastRefuser = null;
    }
  }

  /** The innermost frame of a limit. */
  @Nullable Frame inside(Limit limit) {
    for (int i = depth - 1; i >= 0; i--) {
      if (frames[i].limit == limit.id()) {
        return frames[i];
      }
    }
    return null;
  }

  /** The innermost frame of a limit that has this key. */
  @Nullable Frame inside(Limit limit, long key) {
    for (int i = depth - 1; i >= 0; i--) {
      if (frames[i].limit == limit.id() && frames[i].key == key) {
        return frames[i];
      }
    }
    return null;
  }

  boolean isChecking() {
    for (int i = depth - 1; i >= 0; i--) {
      if (frames[i].isChecking()) {
        return true;
      }
    }
    return false;
  }

  /** The request of the innermost hook that serves one. */
  @Nullable HostCall served() {
    HostCall call = null;
    for (int i = depth - 1; i >= 0 && call == null; i--) {
      ServingLayer serving = frames[i].serving;
      call = serving == null ? null : serving.requestOf(frames[i].values);
    }
    return call;
  }

  /** Notes what a refusal returned or threw, so that the layers around it do not judge that. */
  void noteRefusal(JoinPoint refuser, @Nullable Object outcome) {
    if (depth > 0) {
      refusals++;
      lastRefusal = outcome;
      lastRefuser = refuser;
    }
  }

  boolean refusedSince(Frame frame) {
    return refusals != frame.refusalsBefore;
  }

  JoinPoint lastRefuser() {
    return Objects.requireNonNull(lastRefuser);
  }

  @Nullable Object lastRefusal() {
    return lastRefusal;
  }

  /** Calls a woven method again, passing the given layer and those around it. */
  @Nullable Object replay(WovenMethod layer, @Nullable Object[] call) throws Throwable {
    replayed = layer;
    try {
      return layer.invoke(call);
    } finally {
      replayed = null;
    }
  }

  /** Whether a replayed call has been through this layer before. */
  private boolean hasPassed(WovenMethod layer) {
    WovenMethod last = replayed;
    if (last == null || layer.layer() > last.layer() || !layer.isSameMethod(last)) {
      return false;
    }
    if (layer.layer() == last.layer()) {
      replayed = null;
    }
    return true;
  }
}
