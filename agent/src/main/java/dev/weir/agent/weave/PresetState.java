package dev.weir.agent.weave;

import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.config.BindingConfig;
import dev.weir.config.ExpressionKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far one preset has come in this JVM, judged by its bindings. */
public record PresetState(String name, List<WovenBinding> bindings) {
  private static final String PASSWORDS = "passwords";

  public static List<PresetState> allOf(List<WovenBinding> bindings) {
    Map<String, PresetState> presets = new LinkedHashMap<>();
    for (WovenBinding woven : bindings) {
      String name = woven.config().preset();
      if (name != null && !woven.config().isOfStack()) {
        presets.putIfAbsent(name, new PresetState(name, new ArrayList<>()));
        Objects.requireNonNull(presets.get(name)).bindings.add(woven);
      }
    }
    return List.copyOf(presets.values());
  }

  /** Whether it came with {@code presets: "auto"}. */
  public boolean isAutomatic() {
    return bindings.get(0).isAutomatic();
  }

  /** Whether none of its classes has appeared. Every host asks, so this links no lambda. */
  boolean isDormant() {
    for (WovenBinding woven : bindings) {
      if (!woven.isDormant()) {
        return false;
      }
    }
    return true;
  }

  /** Whether the operator named it, or its library has shown up. Any other is no news. */
  public boolean isOfInterest() {
    return !isAutomatic() || hasMetItsLibrary();
  }

  public boolean isWoven() {
    return ownGates().anyMatch(gate -> gate.state() == State.WOVEN);
  }

  /** The kinds of login that have come to its gates. One kind is no proof of another. */
  public List<String> kindsSeen() {
    return bindings.stream()
        .map(WovenBinding::ifBound)
        .filter(binding -> binding != null && binding.config().isGate() && binding.hasSeenLogin())
        .map(binding -> kindOf(binding.config()))
        .distinct()
        .sorted()
        .toList();
  }

  /** What it is known to guard, for a person. */
  public String evidence() {
    List<String> seen = kindsSeen();
    if (seen.isEmpty()) {
      return isWoven() ? "woven, but has seen no login yet" : "not woven";
    }
    String caveat = seen.contains(PASSWORDS) ? "" : ", but no password yet";
    String where = routesSeen().isEmpty() ? "" : " at " + String.join(", ", routesSeen());
    return "has seen " + String.join(" and ", seen) + where + caveat;
  }

  public List<String> routesSeen() {
    return bindings.stream()
        .map(WovenBinding::ifBound)
        .flatMap(binding -> binding == null ? Stream.empty() : binding.routesSeen().stream())
        .distinct()
        .toList();
  }

  private static String kindOf(BindingConfig gate) {
    if (!gate.guessable()) {
      return "tokens";
    }
    Set<ExpressionKey> keys = gate.expressions().keySet();
    boolean standsAlone =
        keys.contains(ExpressionKey.CREDENTIAL)
            && !keys.contains(ExpressionKey.ACCOUNT)
            && !gate.isPasswordCheck();
    return gate.code() || standsAlone ? "codes" : PASSWORDS;
  }

  private boolean hasMetItsLibrary() {
    return ownGates().anyMatch(gate -> gate.state() != State.PENDING);
  }

  /**
   * The gates from the maker of the first. Only they tell that its library is there: other bindings
   * are on a web server or a console that many products use.
   */
  private Stream<WovenBinding> ownGates() {
    List<WovenBinding> gates = bindings.stream().filter(each -> each.config().isGate()).toList();
    return gates.stream()
        .filter(
            gate -> gate.config().isPasswordCheck() || makerOf(gate).equals(makerOf(gates.get(0))));
  }

  /** The domain that begins its package. */
  private static List<String> makerOf(WovenBinding gate) {
    return Arrays.stream(gate.config().method().className().split("\\.")).limit(2).toList();
  }

  /** The first failure of its bindings, as a gap. */
  @Nullable String failure() {
    for (WovenBinding woven : bindings) {
      if (woven.state() == State.FAILED && isOfInterest()) {
        return misfit("some", woven.config().method() + ": " + woven.problem());
      }
    }
    return null;
  }

  /** Why it protects less than it should, or null. */
  @Nullable String gap() {
    String failure = failure();
    if (failure != null || isWoven() || !isOfInterest()) {
      return failure;
    }
    return hasMetItsLibrary()
        ? misfit("its", "the classes that have loaded have none of the methods that it guards.")
        : Coverage.unguarded("preset " + name);
  }

  private String misfit(String which, String cause) {
    return "preset %s does not fit this version of its library, so %s logins are not limited: %s"
        .formatted(name, which, cause);
  }
}
