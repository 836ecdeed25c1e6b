package dev.weir.agent.inspect;

import dev.weir.agent.weave.ClassFile;
import dev.weir.agent.weave.Match;
import dev.weir.agent.weave.TypeRules;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.Location;
import java.util.List;
import java.util.Set;

/** Holds bindings against an application: their classes, methods, and expressions' members. */
public final class Inspector {
  private final Application application;
  private final Set<String> remembered;

  private Inspector(Application application, List<ParsedBinding> bindings) {
    this.application = application;
    remembered = TypeRules.rememberedIn(bindings.stream().map(ParsedBinding::config).toList());
  }

  /** The bindings are those of one config: they see each other's remembered names. */
  public static List<Finding> inspect(Application application, List<ParsedBinding> bindings) {
    return bindings.stream().map(new Inspector(application, bindings)::inspect).toList();
  }

  private Finding inspect(ParsedBinding binding) {
    BindingConfig config = binding.config();
    String className = config.method().className();
    Location at = config.method().source().at();
    ClassFile host = ClassFile.find(application, className);
    if (host == null) {
      return new Finding(config, null, "there is no class " + className, List.of(), List.of());
    }
    Match match = host.match(binding);
    if (match.problem() != null) {
      return new Finding(
          config, host.name(), null, List.of(at + ": " + match.problem()), List.of());
    }
    if (match.methods().isEmpty()) {
      return new Finding(config, host.name(), Finding.NO_SUCH_METHOD, List.of(), List.of());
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
}
