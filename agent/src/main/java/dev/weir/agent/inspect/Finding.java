package dev.weir.agent.inspect;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.Match;
import dev.weir.agent.weave.TypeRules;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the application holds for one binding.
 *
 * @param host the binary name of its class, or null if that is absent
 * @param absence why its method will never run; null if it will, or if a fault hides the answer
 * @param faults each with its file, line, key and fix
 * @param doubts what could be neither proved nor ruled out
 */
record Finding(
    BindingConfig binding,
    @Nullable String host,
    @Nullable String absence,
    List<String> faults,
    List<String> doubts) {

  private static final String NO_SUCH_METHOD = "its class has no such method";

  /**
   * @param remembered the names that any binding of the config remembers
   */
  static Finding of(ParsedBinding binding, Application application, Set<String> remembered) {
    BindingConfig config = binding.config();
    String className = config.method().className();
    ClassFile host = ClassFile.find(application, className);
    if (host == null) {
      return new Finding(config, null, "there is no class " + className, List.of(), List.of());
    }
    Match match = host.match(binding);
    if (match.problem() != null) {
      String fault = config.method().source().at() + ": " + match.problem();
      return new Finding(config, host.name(), null, List.of(fault), List.of());
    }
    if (match.methods().isEmpty()) {
      return new Finding(config, host.name(), NO_SUCH_METHOD, List.of(), List.of());
    }
    String missing = application.missingTypeOf(host, match.methods());
    if (missing != null) {
      String absence = className + " needs " + missing + ", which is absent";
      return new Finding(config, host.name(), absence, List.of(), List.of());
    }
    TypeRules types =
        new TypeRules(binding, remembered).check(application, host.name(), match.methods());
    return new Finding(config, host.name(), null, types.faults(), types.doubts());
  }

  boolean lacksMethod() {
    return NO_SUCH_METHOD.equals(absence);
  }

  /** Whether a limit would stand before a method that can run. */
  boolean guards() {
    return binding.isGate() && absence == null && faults.isEmpty();
  }
}
