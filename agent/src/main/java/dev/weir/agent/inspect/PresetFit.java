package dev.weir.agent.inspect;

import dev.weir.binding.ParsedBinding;
import dev.weir.config.Presets;
import java.util.List;
import java.util.Objects;

/**
 * Whether a preset suits an application, judged by its own bindings: each that is not optional must
 * find a method that can run, and none may have a fault.
 *
 * @param reason the evidence for or against
 */
public record PresetFit(String preset, Verdict verdict, String reason) {
  /** How a preset and an application meet. */
  public enum Verdict {
    /** Its library is there. Only a login shows that the application uses it. */
    MAY_APPLY,
    /** Its library, or one that the library needs for this, is not in use. */
    ABSENT,
    /** Its library is there, in a version that the preset was not written for. */
    CLASHES
  }

  /** Tries each preset in the jar. */
  public static List<PresetFit> ofAll(Application application) {
    return Presets.names().stream()
        .map(preset -> of(preset, application, Inspector.inspect(application, parse(preset))))
        .toList();
  }

  private static List<ParsedBinding> parse(String preset) {
    return Presets.bindings(preset).stream().map(ParsedBinding::new).toList();
  }

  /**
   * @param findings of the preset's bindings
   */
  static PresetFit of(String preset, Application application, List<Finding> findings) {
    List<Finding> gates = findings.stream().filter(each -> each.binding().isGate()).toList();
    if (gates.stream().allMatch(gate -> gate.host() == null)) {
      return new PresetFit(preset, Verdict.ABSENT, Objects.requireNonNull(gates.get(0).absence()));
    }
    for (Finding finding : findings) {
      if (!finding.faults().isEmpty()) {
        return new PresetFit(preset, Verdict.CLASHES, finding.faults().get(0));
      }
    }
    for (Finding finding : findings) {
      if (finding.absence() != null && !finding.binding().optional()) {
        return new PresetFit(preset, Verdict.ABSENT, finding.absence());
      }
    }
    if (gates.stream().allMatch(gate -> gate.host() == null || gate.lacksMethod())) {
      return new PresetFit(preset, Verdict.CLASHES, "its classes have none of its methods");
    }
    return gates.stream()
        .filter(Finding::guards)
        .findFirst()
        .map(gate -> byGate(preset, application, Objects.requireNonNull(gate.host())))
        .orElse(new PresetFit(preset, Verdict.ABSENT, "none of its methods can run"));
  }

  private static PresetFit byGate(String preset, Application application, String gate) {
    String simpleName = gate.substring(gate.lastIndexOf('.') + 1);
    String origin = application.originOf(gate);
    if (origin != null) {
      return new PresetFit(preset, Verdict.MAY_APPLY, origin + " has " + simpleName);
    }
    // Every application has the JDK's classes, so having one proves nothing.
    String user = application.userOf(gate);
    return user == null
        ? new PresetFit(preset, Verdict.ABSENT, "no class uses the JDK's " + simpleName)
        : new PresetFit(preset, Verdict.MAY_APPLY, user + " uses the JDK's " + simpleName);
  }
}
