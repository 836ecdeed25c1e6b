package dev.weir.config;

import java.util.List;

/** What a binding does, which decides the keys that mean something in it. */
enum BindingRole {
  GATE(
      "a lockout's gate",
      "method limit scope gate when address header account credential wrong right await watch"
          + " attempt neutral defer resumeOn wait guessable code browser refuse optional"),
  PASSWORD_CHECK(
      "a binding with a \"hash\"", "method limit scope when hash credential wrong refuse optional"),
  HASH_MAKER("a binding with a \"newPassword\"", "method limit scope when newPassword optional"),
  REPORT(
      "a report (gate: false), which refuses nothing",
      "method limit scope gate when address header account credential wrong right await watch"
          + " attempt neutral hostLock code optional"),
  BUDGET(
      "a budget's binding",
      "method limit when address header user device tenant operation instance operations quota"
          + " plan cost await watch refuse optional"),
  CONCURRENCY(
      "a concurrency limit's binding",
      "method limit when address header user device tenant operation instance operations await"
          + " watch refuse optional"),
  COOLDOWN("a cooldown's binding", "method limit when await refuse optional"),
  REMEMBER("a binding without a \"limit\"", "method when remember run refuse optional");

  private final String description;
  private final String keys;

  BindingRole(String description, String keys) {
    this.description = description;
    this.keys = keys;
  }

  static BindingRole of(LimitConfig limit, Section binding) {
    if (limit instanceof LimitConfig.Lockout) {
      if (binding.has("newPassword")) {
        return HASH_MAKER;
      }
      return binding.has("hash") ? PASSWORD_CHECK : binding.bool("gate", true) ? GATE : REPORT;
    }
    if (limit instanceof LimitConfig.Concurrency) {
      return CONCURRENCY;
    }
    return limit instanceof LimitConfig.Budget ? BUDGET : COOLDOWN;
  }

  List<String> keys() {
    boolean hasNoStack = this == COOLDOWN || this == PASSWORD_CHECK || this == HASH_MAKER;
    return List.of((keys + (hasNoStack ? " each" : " stack request each")).split(" "));
  }

  void rejectOtherKeys(Section binding) {
    List<String> allowed = keys();
    for (Node member : binding.members()) {
      if (!allowed.contains(member.key())) {
        throw member.error(
            "this key does nothing in "
                + description
                + ". Remove it, or move it to another binding. This one takes: "
                + String.join(", ", allowed)
                + ".");
      }
    }
  }
}
