package dev.weir.agent.inspect;

import dev.weir.agent.inspect.ConfigCheck.Level;
import dev.weir.agent.inspect.ConfigCheck.Line;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whether a preset suits an application, judged by its own bindings: each that is not optional must
 * find a method that can run, and none may have a fault. Their doubts are left out, since a preset
 * spans versions on purpose and a user cannot mend it.
 */
record PresetFit(String preset, Application application) {
  Line judge(List<Finding> findings) {
    List<Finding> gates = findings.stream().filter(each -> each.binding().isGate()).toList();
    if (gates.stream().allMatch(gate -> gate.host() == null)) {
      return unused(gates.get(0).absence());
    }
    for (Finding finding : findings) {
      if (!finding.faults().isEmpty()) {
        return misfit(finding.faults().get(0));
      }
    }
    for (Finding finding : findings) {
      if (finding.absence() != null && !finding.binding().optional()) {
        return unused(finding.absence());
      }
    }
    if (gates.stream().allMatch(gate -> gate.host() == null || gate.lacksMethod())) {
      return misfit("its classes have none of its methods");
    }
    return gates.stream()
        .filter(Finding::guards)
        .findFirst()
        .map(gate -> byGate(Objects.requireNonNull(gate.host())))
        .orElse(unused("none of its methods can run"));
  }

  private Line byGate(String gate) {
    String simpleName = gate.substring(gate.lastIndexOf('.') + 1);
    String origin = application.originOf(gate);
    if (origin != null) {
      return mayApply(origin + " has " + simpleName);
    }
    // Every application has the JDK's classes, so having one proves nothing.
    String user = application.userOf(gate);
    return user == null
        ? unused("no class uses the JDK's " + simpleName)
        : mayApply(user + " uses the JDK's " + simpleName);
  }

  /** Its library is there. Only a login shows that the application uses it. */
  private Line mayApply(String evidence) {
    return new Line(Level.OK, "preset " + preset + " may apply: " + evidence);
  }

  private Line unused(@Nullable String reason) {
    return new Line(Level.UNUSED, "preset " + preset + ": " + reason);
  }

  private Line misfit(String reason) {
    return new Line(
        Level.ERROR, "preset " + preset + " does not fit this version of its library: " + reason);
  }
}
