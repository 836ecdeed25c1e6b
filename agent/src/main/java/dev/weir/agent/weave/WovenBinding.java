package dev.weir.agent.weave;

import dev.weir.binding.Binding;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.expression.Expression;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** A binding and how far its weaving has come. A named one logs each change of state. */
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

  private final BindingConfig config;
  private final Binder binder;
  private final boolean automatic;
  private final Logger log;
  private volatile @Nullable Binding binding;
  private volatile State state = State.PENDING;
  private volatile @Nullable String problem;

  /**
   * @param binding null for an automatic one, which is parsed when its class appears
   */
  WovenBinding(BindingConfig config, Binder binder, @Nullable Binding binding) {
    this.config = config;
    this.binder = binder;
    this.binding = binding;
    automatic = binding == null;
    log = automatic ? NOPLogger.NOP_LOGGER : binder.environment.log();
  }

  public BindingConfig config() {
    return config;
  }

  /** Whether it is only on offer. Its failure is then a gap, and never stops the host. */
  public boolean isAutomatic() {
    return automatic;
  }

  /** Whether it is automatic, and its class has not appeared. */
  public boolean isDormant() {
    return binding == null && state == State.PENDING;
  }

  public long faultCount() {
    Binding bound = binding;
    return bound == null ? 0 : bound.faults().count();
  }

  /** Null until an automatic one has met its class. */
  public @Nullable Binding ifBound() {
    return binding;
  }

  synchronized Binding binding() {
    if (binding == null) {
      binding = binder.bind(new ParsedBinding(config));
    }
    return binding;
  }

  /**
   * Whether an automatic preset's expressions suit this version of the class; if not, it fails. One
   * that fails as it runs counts right logins as wrong, on a host whose operator never chose it.
   */
  boolean confirmFit(Class<?> host, HostMethod method) {
    TypeRules rules = new TypeRules(binding().parsed(), binder.remembered);
    if (automatic && !config.isOfStack() && !rules.check(host, method).faults().isEmpty()) {
      fail(rules.faults().get(0));
      return false;
    } else if (!binding().parsed().spansVersions()) {
      // A class that is absent may be a library that the host does without, or a misspelt name.
      for (String doubt : rules.check(host, method).doubts()) {
        if (doubt.contains(Expression.ALWAYS_FALSE)) {
          log.warn("{}. If that is as it should be, give the binding optional: true.", doubt);
        }
      }
    }
    return true;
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
    if (config.limit() == null) {
      return config.hook() != null ? "http" : "remember";
    }
    return config.limit()
        + (config.scope().isEmpty() ? "" : "/" + config.scope())
        + (config.gate() ? "" : " report");
  }

  /** A failure stays, since another loader's copy of the class may still be unprotected. */
  synchronized void succeed(boolean foundMethod) {
    if (foundMethod && (state == State.PENDING || state == State.UNUSED)) {
      state = State.WOVEN;
      log.info("woven {}: {}", role(), config.method());
    } else if (state == State.PENDING) {
      state = State.UNUSED;
    }
  }

  synchronized void fail(String cause) {
    if (state != State.FAILED) {
      problem = cause;
      state = State.FAILED;
      (config.isOfStack() ? binder.environment.log() : log)
          .error("failed {}: {}: {}", role(), config.method(), cause);
    }
  }
}
