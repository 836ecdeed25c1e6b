package dev.weir.agent.inspect;

import dev.weir.config.BindingConfig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the application holds for one binding.
 *
 * @param host the binary name of its class, or null if that is absent
 * @param absence why its method will never run; null if it will, or if a fault hides the answer
 * @param faults each with its file, line, key and fix
 * @param doubts what could be neither proved nor ruled out
 */
public record Finding(
    BindingConfig binding,
    @Nullable String host,
    @Nullable String absence,
    List<String> faults,
    List<String> doubts) {

  static final String NO_SUCH_METHOD = "its class has no such method";

  boolean lacksMethod() {
    return NO_SUCH_METHOD.equals(absence);
  }

  /** Whether a limit would stand before a method that can run. */
  public boolean guards() {
    return binding.isGate() && absence == null && faults.isEmpty();
  }
}
