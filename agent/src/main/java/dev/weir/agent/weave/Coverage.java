package dev.weir.agent.weave;

import dev.weir.agent.weave.WovenBinding.State;
import dev.weir.binding.Binding;
import dev.weir.binding.ParsedBinding;
import dev.weir.config.BindingConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Says what is configured but protects nothing yet. */
public final class Coverage {
  private static final String FIX =
      " Unless its classes load late, check the names with the check command.";

  private Coverage() {}

  /** A line for each pending binding of the user's, and one for each preset that has some. */
  static void announcePending(List<WovenBinding> bindings, Logger log) {
    Map<String, Integer> pendingByPreset = new LinkedHashMap<>();
    for (WovenBinding woven : bindings) {
      String preset = woven.config().preset();
      if (woven.state() != State.PENDING || woven.isAutomatic()) {
        continue;
      }
      if (preset == null) {
        log.info("pending {}: {}", woven.role(), woven.config().method());
      } else {
        pendingByPreset.merge(preset, 1, Integer::sum);
      }
    }
    pendingByPreset.forEach(
        (preset, count) ->
            log.info("pending preset {}: {} bindings wait for their classes", preset, count));
  }

  /**
   * A warning for each preset that falls short, each limit of the user's bindings that has no woven
   * gate, and each other binding of the user's that is pending and not optional.
   */
  public static List<String> gaps(List<WovenBinding> bindings) {
    Set<String> gaps = new LinkedHashSet<>();
    List<PresetState> presets = PresetState.allOf(bindings);
    presets.stream().map(PresetState::gap).filter(Objects::nonNull).forEach(gaps::add);
    boolean hasLogins = bindings.stream().anyMatch(each -> each.config().serves("logins"));
    if (!presets.isEmpty() && !hasLogins && presets.stream().noneMatch(PresetState::isOfInterest)) {
      gaps.add(
          "no preset applies, so none protects anything so far. Unless the server loads its login"
              + " classes late, name its login: see docs/login-routes.md.");
    }
    if (noneIsWoven(bindings, "routes")) {
      gaps.add("no HTTP server that Weir knows has started, so routes limit nothing so far.");
    }
    if (noneIsWoven(bindings, "logins")) {
      gaps.add("no HTTP server that Weir knows has started, so \"logins\" guards nothing so far.");
    }
    for (WovenBinding woven : bindings) {
      Binding hook = woven.ifBound();
      if (hook != null && hook.faults().isBroken()) {
        gaps.add(
            "the hook %s does not fit this version of the server, so some requests are left alone: %s"
                .formatted(woven.config().method(), hook.faults().latest()));
      }
    }
    List<WovenBinding> own = bindings.stream().filter(b -> b.config().preset() == null).toList();
    List<String> guarded =
        own.stream()
            .filter(b -> b.config().isGate() && b.state() == State.WOVEN)
            .map(WovenBinding::role)
            .toList();
    for (WovenBinding woven : own) {
      BindingConfig config = woven.config();
      if (config.isGate() && !guarded.contains(woven.role())) {
        gaps.add(unguarded("limit " + woven.role()));
      } else if (woven.state() == State.PENDING && isRequired(config)) {
        String gap = "binding %s has not met its class, so it does nothing so far.";
        gaps.add(gap.formatted(config.method()) + FIX);
      }
    }
    return List.copyOf(gaps);
  }

  private static boolean noneIsWoven(List<WovenBinding> bindings, String feature) {
    List<WovenBinding> hooks = bindings.stream().filter(b -> b.config().serves(feature)).toList();
    return !hooks.isEmpty() && hooks.stream().noneMatch(hook -> hook.state() == State.WOVEN);
  }

  /** The bindings that are named, and the automatic ones that do something or have failed to. */
  public static List<WovenBinding> ofInterest(List<WovenBinding> bindings) {
    List<WovenBinding> shown = new ArrayList<>(bindings);
    shown.removeIf(
        each -> each.isAutomatic() && each.state() != State.WOVEN && each.state() != State.FAILED);
    // The hook at which requests arrive stands for a stack's many others, as long as they work.
    shown.removeIf(
        each ->
            each.config().hook() != null
                && each.config().hook().serves().isEmpty()
                && each.state() == State.WOVEN
                && each.faultCount() == 0);
    for (PresetState preset : PresetState.allOf(bindings)) {
      if (!preset.isOfInterest()) {
        shown.removeAll(preset.bindings());
      }
    }
    return shown;
  }

  static String unguarded(String subject) {
    return subject + " has no woven binding, so it protects nothing so far." + FIX;
  }

  /** Why a binding whose class cannot be found must not be put in force; null if it may wait. */
  static @Nullable String lossBy(
      BindingConfig unfound, List<ParsedBinding> wanted, List<WovenBinding> inForce) {
    if (!isRequired(unfound)
        || inForce.stream().anyMatch(woven -> isSameGate(woven.config(), unfound))) {
      return null;
    }
    for (WovenBinding woven : inForce) {
      BindingConfig old = woven.config();
      if (woven.state() == State.WOVEN
          && guardTheSame(old, unfound)
          && wanted.stream().noneMatch(next -> isSameGate(next.config(), old))) {
        return "its class cannot be found, and it would replace the woven "
            + old.method()
            + ". Check the name, or add optional: true if the class loads later.";
      }
    }
    return null;
  }

  /** A gate stays the same when its expressions are edited, though its config does not. */
  private static boolean isSameGate(BindingConfig one, BindingConfig other) {
    return guardTheSame(one, other) && one.method().toString().equals(other.method().toString());
  }

  private static boolean guardTheSame(BindingConfig one, BindingConfig other) {
    return one.isGate()
        && other.isGate()
        && Objects.equals(one.limit(), other.limit())
        && one.scope().equals(other.scope());
  }

  private static boolean isRequired(BindingConfig config) {
    return config.preset() == null && !config.optional();
  }
}
