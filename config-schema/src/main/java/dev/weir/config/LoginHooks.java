package dev.weir.config;

import dev.weir.config.LoginHook.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Turns the files in {@code logins/} into the hooks and gates that a config's logins need. */
final class LoginHooks {
  /** The keys that say where a hook stands. Any other is a term. */
  private static final List<String> PLACE =
      List.of("method", "each", "step", "forUser", "request", "response");

  private LoginHooks() {}

  static Section common() {
    return Presets.resource(
        "logins/common.json", List.of("stacks", "conditions", "define", "steps"));
  }

  static List<BindingConfig> neededBy(
      List<LoginConfig> logins, Map<String, LimitConfig> limits, Stacks stacks) {
    List<BindingConfig> all = new ArrayList<>();
    if (logins.isEmpty()) {
      return all;
    }
    Map<String, LoginConfig> byGate = new LinkedHashMap<>();
    logins.forEach(login -> byGate.putIfAbsent(login.gate(), login));
    boolean needsUser = logins.stream().anyMatch(LoginConfig::isForUser);
    Section common = common();
    Section steps = Section.ofAnyKeys(common.get("steps"));
    for (Text name : common.texts("stacks")) {
      Section file =
          Presets.resource("logins/" + name.value() + ".json", List.of("define", "bindings"));
      Definitions own = new Definitions().add(common.get("define")).add(file.get("define"));
      Expander.Names names = new Expander.Names(own, Map.of(), stacks, null);
      for (Node item : file.items("bindings")) {
        for (Node copy : BindingsReader.copies(item)) {
          Section written = Section.ofAnyKeys(copy);
          Node stepName = written.require("step", "\"request\"");
          Step step = stepName.choice("step", Step.values());
          Section keys = written.over(Section.ofAnyKeys(steps.get(stepName.string())));
          if (keys.bool("forUser", false) && !needsUser) {
            continue;
          }
          if (step == Step.GATE) {
            BindingsReader reader = new BindingsReader(file, Stacks.PRESET, names, limits, stacks);
            for (LoginConfig login : byGate.values()) {
              all.add(reader.binding(gate(copy, keys.members(), name.value(), login)));
            }
          } else {
            all.add(hook(keys, step, names, stacks.get(name.value())));
          }
        }
      }
    }
    return all;
  }

  private static Node gate(Node item, Collection<Node> keys, String stack, LoginConfig login) {
    List<Node> members = new ArrayList<>(keys);
    members.removeIf(member -> List.of("step", "forUser").contains(member.key()));
    members.removeIf(member -> member.key().equals("code") && !login.code());
    return item.with(item.key(), members)
        .replacing("${stack}", stack)
        .replacing("${limit}", login.limit())
        .replacing("${scope}", login.scope())
        .replacing("${gate}", login.gate());
  }

  private static BindingConfig hook(Section keys, Step step, Expander.Names file, Stack stack) {
    Text written = keys.require("request", "\"$0\"").text();
    Expander.Names names = file.with(stack, Expander.expand(written, file));
    Node response = keys.get("response");
    Map<String, String> arguments =
        response == null
            ? Map.of()
            : Map.of("response", Expander.operand(Expander.expand(response.text(), names).value()));
    Map<String, Text> terms = new HashMap<>();
    for (Node term : keys.members()) {
      if (!PLACE.contains(term.key())) {
        terms.put(term.key(), Expander.expand(statements(term), names, arguments));
      }
    }
    return BindingConfig.of(
        MethodPattern.read(keys), null, new LoginHook(step, Map.copyOf(terms)), List.of());
  }

  /** A term is an expression, or a list of statements whose last is the expression. */
  private static Text statements(Node term) {
    List<Text> all = term.statements();
    StringJoiner joined = new StringJoiner("; ");
    for (int i = 0; i < all.size(); i++) {
      joined.add((i == all.size() - 1 ? "return " : "") + all.get(i).value());
    }
    return new Text(joined.toString(), term.at());
  }
}
