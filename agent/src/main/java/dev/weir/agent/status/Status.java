package dev.weir.agent.status;

import dev.weir.agent.cluster.ClusterStatus;
import dev.weir.agent.weave.PresetState;
import dev.weir.agent.weave.WovenBinding;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.binding.Binding;
import dev.weir.config.Mode;
import dev.weir.policy.Limit;
import dev.weir.policy.LimitStatus;
import dev.weir.policy.LockoutFigures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A running Weir at one moment. The status command, JMX and Prometheus all show this.
 *
 * @param modeOverride the setting that overrides the file's mode, if one does
 * @param presets those that were named, or whose library has shown up. A woven one guards a method;
 *     that it has seen a login is the proof that the host uses that method.
 * @param gaps a warning for each preset, limit or binding that protects nothing so far
 * @param warnings what else is amiss in the config, each with its fix. They may name an address.
 * @param lockouts by {@link #nameOf name}
 * @param expressionFaults how often a binding's expression has thrown
 * @param taskErrors how often one of Weir's periodic tasks has thrown
 */
public record Status(
    long pid,
    long uptimeNanos,
    String configFile,
    Mode mode,
    @Nullable String modeOverride,
    Reloads reloads,
    List<PresetState> presets,
    List<WovenBinding> bindings,
    List<String> gaps,
    List<String> warnings,
    List<LimitStatus> limits,
    Map<String, LockoutFigures> lockouts,
    @Nullable String metricsUrl,
    @Nullable ClusterStatus cluster,
    long expressionFaults,
    long taskErrors,
    long droppedLogLines) {

  /** How many bindings are in each state. */
  public Map<String, Long> bindingCounts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (State state : State.values()) {
      counts.put(word(state), bindings.stream().filter(each -> each.state() == state).count());
    }
    return counts;
  }

  /**
   * Why some call that should be limited is not: the failed bindings, and the gaps. It names no
   * client, and is null if all is well.
   */
  public @Nullable String failure() {
    List<String> failures = new ArrayList<>();
    for (WovenBinding binding : bindings) {
      if (binding.state() == State.FAILED) {
        failures.add("binding " + binding.config().method() + " failed: " + binding.problem());
      }
    }
    failures.addAll(gaps);
    return failures.isEmpty() ? null : "not fully protected: " + String.join(" ", failures);
  }

  /** Why a binding failed, or else the last fault of one of its expressions. */
  static @Nullable String problemOf(WovenBinding woven) {
    Binding bound = woven.ifBound();
    return woven.problem() != null || bound == null ? woven.problem() : bound.faults().latest();
  }

  /** Null unless the limit is a lockout. */
  public @Nullable LockoutFigures figuresOf(LimitStatus limit) {
    return lockouts.get(nameOf(limit.name(), limit.scope()));
  }

  /** Whether it tracks keys up to a cap. */
  public static boolean hasTable(LimitStatus limit) {
    return limit.maxEntries() > 0 && !limit.kind().equals("cooldown");
  }

  /** {@code auth/shared-secret}, or {@code restart} for a limit without scopes. */
  public static String nameOf(String limit, String scope) {
    return scope.isEmpty() ? limit : limit + "/" + scope;
  }

  public static String nameOf(Limit limit) {
    return nameOf(limit.name(), limit.scope());
  }

  /** A mode or a state as users write it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
