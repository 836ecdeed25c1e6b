package dev.weir.agent.weave;

import dev.weir.agent.weave.WovenBinding.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far one preset has come in this JVM, judged by its bindings. */
public record PresetState(String name, List<WovenBinding> bindings) {
  public static List<PresetState> allOf(List<WovenBinding> bindings) {
    Map<String, PresetState> presets = new LinkedHashMap<>();
    for (WovenBinding woven : bindings) {
      String name = woven.config().preset();
      if (name != null && !woven.config().isOfStack()) {
        presets.computeIfAbsent(name, PresetState::empty).bindings.add(woven);
      }
    }
    return List.copyOf(presets.values());
  }

  private static PresetState empty(String name) {
    return new PresetState(name, new ArrayList<>());
  }

  /** Whether it came with {@code presets: "auto"}. */
  public boolean isAutomatic() {
    return bindings.get(0).isAutomatic();
  }

  /** Whether the operator named it, or its library has shown up. Any other is no news. */
  public boolean isOfInterest() {
    return !isAutomatic() || hasMetItsLibrary();
  }

  public boolean isWoven() {
    return bindings.stream()
        .anyMatch(each -> each.config().isGate() && each.state() == State.WOVEN);
  }

  public boolean hasSeenLogin() {
    return bindings.stream()
        .map(WovenBinding::ifBound)
        .anyMatch(binding -> binding != null && binding.hasSeenLogin());
  }

  /** Only a gate tells: a binding that remembers is often on a server that many libraries use. */
  private boolean hasMetItsLibrary() {
    return bindings.stream()
        .anyMatch(each -> each.config().isGate() && each.state() != State.PENDING);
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
