package dev.weir.binding;

import dev.weir.config.BindingConfig;
import dev.weir.config.ExpressionKey;
import dev.weir.config.Hook;
import dev.weir.http.Traffic;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.ConcurrencyLimit;
import dev.weir.policy.CooldownLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.LockoutLimit;
import java.lang.invoke.MethodType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A binding in force: it links a {@link Layer} for each method that it is woven into. */
public final class Binding {
  final ParsedBinding parsed;
  final Environment environment;
  final Faults faults;

  /** The names that some binding remembers, and that this one reads. */
  final Set<String> remembered = new HashSet<>();

  final @Nullable Limit limit;
  private volatile boolean hasSeenLogin;

  /**
   * Joins a binding to the limit that is in force.
   *
   * @param allRemembered the names that any binding of its config remembers
   */
  public Binding(ParsedBinding parsed, Set<String> allRemembered, Environment environment) {
    this.parsed = parsed;
    this.environment = environment;
    limit = environment.limits().of(parsed.config());
    faults = new Faults(parsed.config().method().toString(), environment.log());
    remembered.addAll(allRemembered);
    remembered.add(Traffic.NAME);
    remembered.removeIf(name -> !parsed.reads(name));
  }

  /** Whether it can stay as it is woven, under a config whose bindings remember these names. */
  public boolean isCurrent(Set<String> allRemembered) {
    Binding fresh = new Binding(parsed, allRemembered, environment);
    return fresh.limit == limit && fresh.remembered.equals(remembered);
  }

  public BindingConfig config() {
    return parsed.config();
  }

  public ParsedBinding parsed() {
    return parsed;
  }

  void noteLogin() {
    if (!hasSeenLogin) {
      hasSeenLogin = true;
    }
  }

  /** Whether a credential has come to it, which a library that is merely there never shows. */
  public boolean hasSeenLogin() {
    return hasSeenLogin;
  }

  /** Where it, or another binding of its kind, has guarded a password check. */
  public List<String> routesSeen() {
    return config().isPasswordCheck() ? environment.traffic().passwordRoutes() : List.of();
  }

  public Faults faults() {
    return faults;
  }

  /**
   * Links the layer for one method.
   *
   * @param entry the type of {@link Layer#enter}
   */
  public Layer link(WovenMethod method, MethodType entry) {
    return link(new JoinPoint(this, method, entry)).passingNullState();
  }

  private Layer link(JoinPoint point) {
    Hook hook = config().hook();
    if (hook != null) {
      return hook.findsRequest() ? ServingLayer.link(point, hook) : HookLayer.link(point, hook);
    }
    if (limit instanceof LockoutLimit lockout) {
      if (config().isPasswordCheck()) {
        return PasswordCheck.link(point, lockout);
      } else if (parsed.has(ExpressionKey.NEW_PASSWORD)) {
        return HashMaker.link(point, lockout);
      }
      return config().gate() ? LockoutGate.link(point, lockout) : Report.link(point, lockout);
    }
    if (limit instanceof BudgetLimit budget) {
      return BudgetGate.link(point, budget);
    }
    if (limit instanceof ConcurrencyLimit concurrency) {
      return ConcurrencyGate.link(point, concurrency);
    }
    if (limit instanceof CooldownLimit cooldown) {
      return CooldownGate.link(point, cooldown);
    }
    return Remembering.link(point);
  }
}
