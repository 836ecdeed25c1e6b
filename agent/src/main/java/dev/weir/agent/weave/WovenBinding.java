package dev.weir.agent.weave;

import dev.weir.binding.Binding;
import dev.weir.config.BindingConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** A binding and how far its weaving has come. Each change of state is one line in the log. */
public final class WovenBinding {
  /** How far a binding has come. */
  public enum State {
    /** Its class has not been seen. */
    PENDING,
    /** No call can reach the method without passing the binding. */
    WOVEN,
    /** It is optional, and its class lacks the method. */
    UNUSED,
    FAILED
  }

  private final Binding binding;
  private final Logger log;
  private volatile State state = State.PENDING;
  private volatile @Nullable String problem;

  WovenBinding(Binding binding, Logger log) {
    this.binding = binding;
    this.log = log;
  }

  public Binding binding() {
    return binding;
  }

  public State state() {
    return state;
  }

  /** Why it failed. */
  public @Nullable String problem() {
    return problem;
  }

  /** What it does, in a word or two: {@code auth/shared-secret}, {@code restart}, "remember". */
  public String role() {
    BindingConfig config = binding.config();
    if (config.limit() == null) {
      return "remember";
    }
    return config.limit()
        + (config.scope().isEmpty() ? "" : "/" + config.scope())
        + (config.gate() ? "" : " report");
  }

  void announcePending() {
    log.info("pending {}: {}", role(), binding.config().method());
  }

  /** A failure stays, since another loader's copy of the class may still be unprotected. */
  synchronized void succeed(boolean foundMethod) {
    if (foundMethod && (state == State.PENDING || state == State.UNUSED)) {
      state = State.WOVEN;
      log.info("woven {}: {}", role(), binding.config().method());
    } else if (state == State.PENDING) {
      state = State.UNUSED;
    }
  }

  synchronized void fail(String cause) {
    if (state != State.FAILED) {
      problem = cause;
      state = State.FAILED;
      log.error("failed {}: {}: {}", role(), binding.config().method(), cause);
    }
  }
}
