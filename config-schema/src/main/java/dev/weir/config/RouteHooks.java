package dev.weir.config;

import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Reads the {@code routes} of the stacks' files, each into a binding that is optional. */
final class RouteHooks {
  private static final List<String> KEYS = allKeys();

  private RouteHooks() {}

  /** Each hook costs every request a little, so only those are read that some limit needs. */
  static List<BindingConfig> neededBy(Map<String, LimitConfig> limits, Stacks stacks) {
    boolean hasRoutes = false;
    boolean needsUser = false;
    boolean hasPlaces = false;
    for (LimitConfig limit : limits.values()) {
      if (limit instanceof LimitConfig.Keyed keyed && !keyed.routes().isEmpty()) {
        hasRoutes = true;
        needsUser |= keyed.per().has(KeyPart.USER);
        hasPlaces |= limit instanceof LimitConfig.Concurrency;
      }
    }
    List<BindingConfig> hooks = new ArrayList<>();
    for (String name : hasRoutes ? Stacks.NAMES : List.<String>of()) {
      Stack stack = stacks.get(name);
      for (Node item : stack.file().items("routes")) {
        for (Node hook : BindingsReader.copies(item)) {
          Section keys = Section.of(hook, KEYS);
          Step step = keys.require("step", "\"end\"").choice("step", Step.values());
          if ((needsUser || step != Step.HANDLER) && (hasPlaces || !step.timesPlaces())) {
            hooks.add(read(hook, keys, step, stack));
          }
        }
      }
    }
    return hooks;
  }

  private static BindingConfig read(Node hook, Section keys, Step step, Stack stack) {
    Text request = Expander.expand(written(hook, keys, "request", "$0"), stack.terms());
    Expander.Names names = stack.terms().with(stack, request);
    Text response = Expander.expand(written(hook, keys, "response", "http.response"), names);
    Map<String, String> withResponse = Map.of("response", Expander.operand(response.value()));

    Map<Term, Text> terms = new EnumMap<>(Term.class);
    for (Term term : Term.values()) {
      if (keys.has(term.key) || step.needs().contains(term)) {
        terms.put(
            term, Expander.expand(written(hook, keys, term.key, term.usual), names, withResponse));
      }
    }
    List<Text> refuse = List.of();
    if (step.refuses()) {
      Text usual = written(hook, keys, "refuse", "http.send(response, http.problem); return");
      refuse = List.of(Expander.expand(usual, names, withResponse));
    }
    return BindingConfig.of(
        MethodPattern.read(keys),
        new RouteHook(step, Collections.unmodifiableMap(terms)),
        null,
        refuse);
  }

  private static Text written(Node hook, Section keys, String key, String otherwise) {
    Node value = keys.get(key);
    return value == null ? new Text(otherwise, hook.at()) : value.text();
  }

  private static List<String> allKeys() {
    List<String> keys =
        new ArrayList<>(List.of("method", "each", "step", "request", "response", "refuse"));
    for (Term term : Term.values()) {
      keys.add(term.key);
    }
    return List.copyOf(keys);
  }
}
