package dev.weir.http;

import dev.weir.config.BindingConfig;
import dev.weir.config.Hook;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps that each stack can really take, as its woven hooks show. Half a feature would refuse
 * the innocent or lose a body, so one that lacks a step leaves its requests alone, and is a gap.
 */
final class Abilities {
  /**
   * Without one of the others, a slot is only freed later, or {@link RouteCoverage} shows a gap.
   */
  private static final Set<Step> VITAL =
      EnumSet.of(Step.BODY, Step.READ, Step.COMMIT, Step.CONTENT, Step.END);

  private record Server(String stack, @Nullable String protocol) {}

  private final List<BindingConfig> bindings;
  private final Predicate<BindingConfig> isWoven;

  /** For each server that has had a request, a method of each step that it lacks. */
  private final Map<Server, Map<Step, String>> missing = new ConcurrentHashMap<>();

  private final Set<String> gaps = ConcurrentHashMap.newKeySet();

  Abilities(List<BindingConfig> bindings, Predicate<BindingConfig> isWoven) {
    this.bindings = bindings;
    this.isWoven = isWoven;
  }

  boolean isWanted(Step step) {
    return bindings.stream().anyMatch(it -> it.hook() != null && it.hook().steps().contains(step));
  }

  /** Whether a feature that needs these steps may touch the request. */
  boolean allow(String feature, Predicate<Step> needs, HostCall call) {
    Server server = new Server(call.hook.place().stack(), call.text(Term.PROTOCOL));
    Map<Step, String> lacking = missing.get(server);
    if (lacking == null) {
      lacking = findMissing(server, call.loader());
      missing.put(server, lacking);
    }
    for (Map.Entry<Step, String> step : lacking.entrySet()) {
      if (needs.test(step.getKey())) {
        gaps.add(
            "\"%s\" does nothing on %s%s, since this version has no %s. See docs/routes.md for the versions that work."
                .formatted(
                    feature,
                    server.stack(),
                    server.protocol() == null ? "" : " over " + server.protocol(),
                    step.getValue()));
        return false;
      }
    }
    return !call.isBroken();
  }

  private Map<Step, String> findMissing(Server server, @Nullable ClassLoader loader) {
    Set<Hook.Place> woven = new HashSet<>();
    Map<Hook, String> unwoven = new LinkedHashMap<>();
    for (BindingConfig each : bindings) {
      Hook hook = each.hook();
      if (hook == null || !isVital(hook, server)) {
        continue;
      }
      if (load(each.method().className(), loader) && isWoven.test(each)) {
        woven.add(hook.place());
      } else {
        unwoven.put(hook, each.method().toString());
      }
    }
    unwoven.keySet().removeIf(hook -> woven.contains(hook.place()));
    Map<Step, String> lacking = new EnumMap<>(Step.class);
    unwoven.forEach((hook, method) -> hook.steps().forEach(step -> lacking.put(step, method)));
    lacking.keySet().retainAll(VITAL);
    return lacking;
  }

  private static boolean isVital(Hook hook, Server server) {
    Hook.Place place = hook.place();
    return place.stack().equals(server.stack())
        && (place.protocol() == null || place.protocol().equals(server.protocol()))
        && !place.isOptional()
        && hook.steps().stream().anyMatch(VITAL::contains);
  }

  /** A class is woven as it loads, and those of a response may not have been needed yet. */
  private static boolean load(String className, @Nullable ClassLoader loader) {
    try {
      Class.forName(className, /* initialize= */ false, loader);
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  Set<String> gaps() {
    return gaps;
  }
}
