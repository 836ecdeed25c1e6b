package dev.weir.agent.weave;

import dev.weir.binding.Binding;
import dev.weir.binding.Environment;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import dev.weir.config.WeirConfig;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Joins one config's bindings to the limits: the named at once, the rest as classes appear. */
public final class Binder {
  final Environment environment;
  final Set<String> remembered;
  private final WeirConfig config;

  public Binder(WeirConfig config, Environment environment) {
    this.config = config;
    this.environment = environment;
    remembered = TypeRules.rememberedIn(config.bindings());
  }

  /**
   * The config's bindings, in its order.
   *
   * @param named those that are not {@link WeirConfig#isAutomatic automatic}
   * @param previous a binding that has not changed is taken from these, so it needs no new weaving
   */
  public List<WovenBinding> bindAll(List<ParsedBinding> named, List<WovenBinding> previous) {
    IdentityHashMap<BindingConfig, ParsedBinding> parsed = new IdentityHashMap<>();
    for (ParsedBinding each : named) {
      parsed.put(each.config(), each);
    }
    List<WovenBinding> all = new ArrayList<>();
    for (BindingConfig wanted : config.bindings()) {
      WovenBinding kept = unchanged(wanted, previous);
      ParsedBinding own = parsed.get(wanted);
      all.add(kept != null ? kept : new WovenBinding(wanted, this, own == null ? null : bind(own)));
    }
    return all;
  }

  Binding bind(ParsedBinding parsed) {
    return new Binding(parsed, remembered, environment);
  }

  private @Nullable WovenBinding unchanged(BindingConfig wanted, List<WovenBinding> previous) {
    for (WovenBinding old : previous) {
      Binding was = old.ifBound();
      if (was != null
          && old.isAutomatic() == config.isAutomatic(wanted)
          && old.config().equals(wanted)) {
        return was.isCurrent(remembered) ? old : null;
      }
    }
    return null;
  }
}
