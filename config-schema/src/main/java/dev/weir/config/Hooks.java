package dev.weir.config;

import dev.weir.config.Hook.Step;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Reads the stacks' {@code hooks}. Each costs every request a little, so only those in need. */
final class Hooks {
  /** The keys that say where a hook stands. Any other is a term. */
  private static final List<String> PLACE =
      List.of("method", "each", "step", "after", "protocol", "optional");

  private static final Map<String, String> VARIABLES =
      Map.of("request", "$request", "response", "$response");

  private final Set<Step> needed = EnumSet.noneOf(Step.class);
  private final Set<String> served = new HashSet<>();

  /** Whether some binding uses {@code http.markRefused}. */
  private final boolean marks;

  Hooks(Map<String, LimitConfig> limits, List<LoginConfig> logins, List<BindingConfig> bindings) {
    for (LimitConfig limit : limits.values()) {
      if (limit instanceof LimitConfig.Keyed keyed && !keyed.routes().isEmpty()) {
        needed.addAll(Step.of(keyed));
        served.add("routes");
      }
    }
    for (LoginConfig login : logins) {
      needed.addAll(Step.of(login));
      served.add("logins");
    }
    boolean marks = false;
    for (BindingConfig binding : bindings) {
      if (binding.isPasswordCheck()) {
        needed.addAll(EnumSet.of(Step.CARRY, Step.SERVE, Step.HEADERS, Step.END));
      }
      for (String source : binding.sources()) {
        marks |= source.contains("'dev.weir.refusedFor'");
        if (source.contains("$http.visit(")) {
          needed.addAll(EnumSet.of(Step.HEADERS, Step.END));
        }
      }
    }
    this.marks = marks;
  }

  List<BindingConfig> read(Stacks stacks) {
    List<BindingConfig> hooks = new ArrayList<>();
    for (String name : needed.isEmpty() && !marks ? List.<String>of() : Stacks.NAMES) {
      Stack stack = stacks.get(name);
      Set<Step> steps = EnumSet.copyOf(needed);
      if (marks && stack.accessors().has(Term.REFUSED_FOR.key())) {
        steps.add(Step.HEADERS);
      }
      if (!steps.isEmpty()) {
        read(stack, steps, hooks);
      }
    }
    return hooks;
  }

  private void read(Stack stack, Set<Step> wanted, List<BindingConfig> hooks) {
    Map<String, Text> accessors = termsOf(stack.accessors(), stack);
    if (!marks) {
      accessors.remove(Term.REFUSED_FOR.key());
    }
    List<Node> entries = stack.file().items("hooks");
    for (int entry = 0; entry < entries.size(); entry++) {
      for (Node copy : BindingsReader.copies(entries.get(entry))) {
        Section keys = Section.ofAnyKeys(copy);
        Set<Step> steps = stepsOf(keys.require("step", "\"end\""));
        steps.retainAll(wanted);
        if (!steps.isEmpty()) {
          Map<String, Text> terms = new HashMap<>(accessors);
          terms.putAll(termsOf(keys, stack));
          Set<Term> known = EnumSet.allOf(Term.class);
          known.removeIf(term -> !terms.containsKey(term.key()));
          Hook hook =
              new Hook(
                  placeOf(keys, stack, entry),
                  steps,
                  keys.bool("after", false),
                  Map.copyOf(terms),
                  known,
                  steps.contains(Step.START) || steps.contains(Step.ARRIVAL) ? served : Set.of());
          hooks.add(BindingConfig.of(MethodPattern.read(keys), hook));
        }
      }
    }
  }

  private static Hook.Place placeOf(Section keys, Stack stack, int entry) {
    Node protocol = keys.get("protocol");
    return new Hook.Place(
        stack.name(),
        entry,
        protocol == null ? null : protocol.string(),
        keys.bool("optional", false));
  }

  private static Set<Step> stepsOf(Node written) {
    Set<Step> steps = EnumSet.noneOf(Step.class);
    for (Node step : written.isList() ? written.items() : List.of(written)) {
      steps.add(step.choice("step", Step.values()));
    }
    return steps;
  }

  private static Map<String, Text> termsOf(Section keys, Stack stack) {
    Map<String, Text> terms = new HashMap<>();
    for (Node term : keys.members()) {
      if (!PLACE.contains(term.key())) {
        Expander.Names names = stack.terms().with(stack, new Text("$request", term.at()));
        terms.put(term.key(), Expander.expand(statementsOf(term), names, VARIABLES));
      }
    }
    return terms;
  }

  private static Text statementsOf(Node term) {
    List<Text> all = term.statements();
    StringJoiner joined = new StringJoiner("; ");
    for (int i = 0; i < all.size(); i++) {
      String statement = all.get(i).value();
      boolean isResult = i == all.size() - 1 && !statement.startsWith("throw ");
      joined.add(isResult ? "return " + statement : statement);
    }
    return new Text(joined.toString(), term.at());
  }
}
