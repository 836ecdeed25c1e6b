package dev.weir.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A config file as read, with its {@code gatewayConfig} and presets merged in.
 *
 * @param file null if the agent was given none
 * @param guard whether lockout bindings that have a {@code credential} are guarded
 * @param state whether familiar places and credit are kept in a file, where there is no cluster
 * @param refusalPage its HTML, with the placeholders for the wait
 * @param declaresProxies whether a file sets {@code trustedProxies}, even to an empty list
 * @param limits the five built-in limits, then the user's own, by name
 * @param autoPresets whether {@code presets} holds them all because the file says "auto"
 * @param bindings those of the presets, then the user's own, in file order
 */
public record WeirConfig(
    @Nullable Path file,
    Mode mode,
    boolean guard,
    boolean state,
    boolean deviceCookie,
    String refusalPage,
    List<Text> trustedProxies,
    boolean declaresProxies,
    boolean allowRealIpFallback,
    List<Text> allow,
    List<Text> deny,
    Map<String, LimitConfig> limits,
    List<String> presets,
    boolean autoPresets,
    List<LoginConfig> logins,
    List<BindingConfig> bindings,
    LogConfig log,
    @Nullable MetricsConfig metrics,
    @Nullable ClusterConfig cluster) {
  public boolean hasRoutes() {
    for (LimitConfig limit : limits.values()) {
      if (!limit.routes().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a binding is only on offer, and is to cost and say nothing until its class loads. */
  public boolean isAutomatic(BindingConfig binding) {
    return binding.isOfStack() || (autoPresets && binding.preset() != null);
  }

  public WeirConfig withMode(Mode otherMode) {
    return with(otherMode, limits, bindings);
  }

  /** Switched off, with no limit and no binding. */
  public WeirConfig emptied() {
    return with(Mode.OFF, Map.of(), List.of());
  }

  private WeirConfig with(
      Mode mode, Map<String, LimitConfig> limits, List<BindingConfig> bindings) {
    return new WeirConfig(
        file,
        mode,
        guard,
        state,
        deviceCookie,
        refusalPage,
        trustedProxies,
        declaresProxies,
        allowRealIpFallback,
        allow,
        deny,
        limits,
        presets,
        autoPresets,
        logins,
        bindings,
        log,
        metrics,
        cluster);
  }
}
