package dev.weir.agent.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a binding finds in its class.
 *
 * @param methods empty if there is a problem, or if an optional binding's method is absent
 * @param problem why the binding cannot be woven, with the fix
 */
public record Match(List<HostMethod> methods, @Nullable String problem) {
  static Match failed(String problem) {
    return new Match(List.of(), problem);
  }
}
