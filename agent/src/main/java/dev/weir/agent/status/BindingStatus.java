package dev.weir.agent.status;

import dev.weir.agent.weave.WovenBinding;
import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.binding.Binding;
import org.jspecify.annotations.Nullable;

/**
 * One binding's state.
 *
 * @param preset null for the user's own
 * @param problem why it failed, or else the last fault of one of its expressions
 */
public record BindingStatus(
    String method,
    String role,
    @Nullable String preset,
    State state,
    long faults,
    @Nullable String problem) {

  public static BindingStatus of(WovenBinding woven) {
    Binding binding = woven.ifBound();
    return new BindingStatus(
        woven.config().method().toString(),
        woven.role(),
        woven.config().preset(),
        woven.state(),
        woven.faultCount(),
        woven.problem() != null || binding == null ? woven.problem() : binding.faults().latest());
  }
}
