package dev.weir.config;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Rejects bindings that are well formed but would silently do nothing, or do it twice. */
final class BindingRules {
  private BindingRules() {}

  static void checkOne(Section keys, BindingRole role, LimitConfig limit) {
    role.rejectOtherKeys(keys);
    Per per = limit instanceof LimitConfig.Keyed keyed ? keyed.per() : Per.of();
    if ((role == BindingRole.GATE || per.hasCaller())
        && !keys.has("address")
        && !keys.has("stack")) {
      throw keys.error(
          "\"address\" is missing, and the limit "
              + Words.quote(limit.name())
              + " counts per address. Add an expression for the socket's peer, as in"
              + " address: \"$0.getRemoteAddr()\".");
    }
    if (role == BindingRole.PASSWORD_CHECK) {
      keys.require("credential", "\"$0\"");
      keys.require("wrong", "\"!result\"");
    }
    boolean hasVerdict = keys.has("wrong") || keys.has("right") || keys.has("neutral");
    if (role == BindingRole.REPORT && !hasVerdict) {
      throw keys.error("with gate: false a binding only reports. Add \"wrong\" or \"right\".");
    }
    Node neutral = keys.get("neutral");
    if (role == BindingRole.GATE && neutral != null && !keys.has("attempt")) {
      throw neutral.error(
          "a gate without \"attempt\" is neutral whenever it is neither wrong nor right. Remove this key.");
    }
    Node watch = keys.get("watch");
    if (watch != null && keys.has("await")) {
      throw watch.error("\"await\" and \"watch\" are two ways to the same verdict. Keep one.");
    }
    if (limit instanceof LimitConfig.Budget budget) {
      checkQuota(keys, budget);
    }
    checkKey(keys, per, Words.quote(limit.name()));
  }

  /** A binding reads all that its limit counts per, and nothing else. */
  private static void checkKey(Section keys, Per per, String limit) {
    if (per.has(KeyPart.USER)) {
      keys.require("user", "\"$0.getRemoteUser()\"");
    }
    if (per.has(KeyPart.TENANT)) {
      keys.require("tenant", "\"$0.getTenantId()\"");
    }
    for (Value value : per.values()) {
      if (value.kind() != Value.Kind.HEADER) {
        throw keys.error(
            "the limit %s counts per %s, which only its routes can read. Use another limit here."
                .formatted(limit, value));
      } else if (!keys.has("stack")) {
        keys.require("header", "\"$0.getHeaders(name)\"");
      }
    }
    for (KeyPart part : List.of(KeyPart.USER, KeyPart.DEVICE, KeyPart.TENANT, KeyPart.INSTANCE)) {
      Node member = keys.get(Words.spelling(part));
      if (member != null && !per.has(part)) {
        String fix = "Remove this key, or use a limit whose \"per\" has \"" + member.key() + "\".";
        throw member.error(
            "the limit %s does not count per %s. %s".formatted(limit, member.key(), fix));
      }
    }
  }

  private static void checkQuota(Section keys, LimitConfig.Budget budget) {
    Node plan = keys.get("plan");
    if (!budget.quota().plans().isEmpty()) {
      keys.require("plan", "\"$0.getPlan()\"");
    } else if (plan != null) {
      throw plan.error(
          "the limit %s has no \"plans\". Add them, as in plans: { pro: 10000 }."
              .formatted(Words.quote(budget.name())));
    }
    Node end = keys.has("await") ? keys.get("await") : keys.get("watch");
    if (end != null && !keys.has("cost")) {
      throw end.error("this key does nothing in a budget's binding without a \"cost\". Remove it.");
    }
  }

  /** The rules that need the presets' bindings and the user's together. */
  static void checkAll(List<BindingConfig> bindings) {
    rejectDuplicates(bindings);
    rejectIdleScopes(bindings);
  }

  private static void rejectDuplicates(List<BindingConfig> bindings) {
    Map<List<Object>, BindingConfig> seen = new HashMap<>();
    for (BindingConfig binding : bindings) {
      BindingConfig first = seen.putIfAbsent(behaviour(binding), binding);
      // Two presets may well need the same binding, and the user could not remove either.
      if (first != null
          && (binding.preset() == null || Objects.equals(binding.preset(), first.preset()))) {
        Location other = first.method().source().at();
        String place = other.file() + ":" + other.line();
        throw error(binding, "this binding repeats the one at " + place + ". Remove it.");
      }
    }
  }

  private static List<Object> behaviour(BindingConfig binding) {
    MethodPattern method = binding.method();
    return List.of(
        method.className() + "#" + method.methodName() + method.parameterTypes(),
        scopeOf(binding),
        binding.expressions(),
        binding.operations(),
        binding.refuse(),
        binding.remember(),
        binding.gate());
  }

  private static void rejectIdleScopes(List<BindingConfig> bindings) {
    Set<String> counting = new HashSet<>();
    Set<String> gated = new HashSet<>();
    for (BindingConfig binding : bindings) {
      Text wrong = binding.expressions().get(ExpressionKey.WRONG);
      if (wrong != null && !wrong.value().equals("false")) {
        counting.add(scopeOf(binding));
      }
      if (binding.gate()) {
        gated.add(scopeOf(binding));
      }
    }
    for (BindingConfig binding : bindings) {
      String scope = scopeOf(binding);
      boolean isLockout = !binding.scope().isEmpty();
      if (isLockout && !counting.contains(scope)) {
        String problem =
            " has a \"wrong\" that can be true, so no one would ever be locked out."
                + " Add one, as in wrong: \"result == false\".";
        throw error(binding, "no binding of " + scope + problem);
      } else if (isLockout && !gated.contains(scope)) {
        String problem =
            " has gate: false, so no one would ever be refused."
                + " Add a gate on the method that checks the credential.";
        throw error(binding, "every binding of " + scope + problem);
      }
    }
  }

  private static String scopeOf(BindingConfig binding) {
    return "limit \"" + binding.limit() + "\", scope \"" + binding.scope() + "\"";
  }

  private static ConfigException error(BindingConfig binding, String problem) {
    return new ConfigException(binding.method().source().at(), problem);
  }
}
