package dev.weir.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a config's bindings: those of the HTTP stacks, of the presets, and the user's own. */
final class AllBindings {
  private AllBindings() {}

  static List<BindingConfig> read(
      Section file,
      List<String> presets,
      List<LoginConfig> logins,
      Map<String, LimitConfig> limits) {
    Stacks stacks = new Stacks();
    List<BindingConfig> bindings = new ArrayList<>();
    Map<String, String> exported = new HashMap<>();
    for (String name : presets) {
      Section preset = Presets.file(name);
      Expander.Names names = new Expander.Names(definitions(preset), Map.of(), stacks, null);
      bindings.addAll(new BindingsReader(preset, name, names, limits, stacks).read());
      for (Node export : preset.section("exports").members()) {
        exported.put(export.key(), Expander.operand(Expander.expand(export.text(), names).value()));
      }
    }
    // A name that the user remembers is the user's, as it is in a copy of an older preset.
    for (Node binding : file.items("bindings")) {
      for (Node value : Section.ofAnyKeys(binding).section("remember").members()) {
        exported.remove(value.key());
      }
    }
    Expander.Names names = new Expander.Names(definitions(file), exported, null, null);
    bindings.addAll(new BindingsReader(file, null, names, limits, stacks).read());
    BindingRules.checkAll(bindings);
    // Outermost, so that a request which is refused reaches no other binding of the method.
    bindings.addAll(0, new Hooks(limits, logins, bindings).read(stacks));
    return stacks.beneath(bindings);
  }

  private static Definitions definitions(Section file) {
    return new Definitions().add(file.get("define"));
  }
}
