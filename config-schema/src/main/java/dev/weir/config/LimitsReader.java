package dev.weir.config;

import dev.weir.config.LimitConfig.Budget;
import dev.weir.config.LimitConfig.Concurrency;
import dev.weir.config.LimitConfig.Cooldown;
import dev.weir.config.LimitConfig.Lockout;
import dev.weir.config.LimitConfig.Refill;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code limits}: the five built-in limits, then the user's own. */
final class LimitsReader {
  static final List<String> KINDS = List.of("lockout", "budget", "concurrency", "cooldown");
  static final List<String> LOCKOUT_KEYS =
      List.of(
          "kind", "mode", "maxEntries", "maxAttempts", "windowMs", "lockoutMs", "exemptLoopback");
  static final List<String> BUDGET_KEYS =
      List.of(
          "kind",
          "mode",
          "maxEntries",
          "maxCalls",
          "windowMs",
          "window",
          "zone",
          "plan",
          "plans",
          "cost",
          "overrides",
          "refill",
          "per",
          "routes");
  static final List<String> CONCURRENCY_KEYS =
      List.of("kind", "mode", "maxConcurrent", "per", "routes");
  static final List<String> COOLDOWN_KEYS = List.of("kind", "mode", "cooldownMs");
  static final List<String> BUILT_IN_KEYS = List.of("mode", "maxEntries");

  /** A lockout remembers the time of each failure, so this bounds the size of an entry. */
  private static final int MAX_ATTEMPTS = 100_000;

  /** Leaves room to count past it in an int. */
  static final int MAX_CALLS = 1_000_000_000;

  /** A year. In nanoseconds it is still far from overflowing a long. */
  private static final long MAX_DURATION_MS = 365L * 24 * 60 * 60 * 1000;

  /** A full table of this size already takes gigabytes. */
  private static final int MAX_ENTRIES = 1 << 24;

  /** A few megabytes when full. */
  private static final int DEFAULT_ENTRIES = 1 << 16;

  private final Section file;
  private final Section declared;
  private final Map<String, LimitConfig> limits = new LinkedHashMap<>();

  private LimitsReader(Section file) {
    this.file = file;
    declared = file.section("limits");
  }

  static Map<String, LimitConfig> read(Section file, Section authNumbers) {
    LimitsReader reader = new LimitsReader(file);
    reader.addBuiltIns(authNumbers);
    for (Node limit : reader.declared.members()) {
      if (!reader.limits.containsKey(limit.key())) {
        reader.add(reader.usersOwn(limit));
      }
    }
    return Collections.unmodifiableMap(reader.limits);
  }

  /** The numbers are those that the OpenClaw gateway documents. */
  private void addBuiltIns(Section authNumbers) {
    add(lockout(LimitConfig.AUTH, tuning(LimitConfig.AUTH, BUILT_IN_KEYS).over(authNumbers)));
    Section hooks = tuning(LimitConfig.HOOKS, BUILT_IN_KEYS);
    add(
        new Lockout(
            LimitConfig.HOOKS,
            hooks.mode(),
            Traits.HOOKS,
            maxEntries(hooks),
            20,
            60_000,
            60_000,
            false));
    Per rpc = Per.of(KeyPart.OPERATION, KeyPart.DEVICE, KeyPart.ADDRESS);
    addBudget(LimitConfig.CONTROL_PLANE, Traits.CONTROL_PLANE, 30, 60_000, rpc);
    addBudget(LimitConfig.ACP_SESSIONS, Traits.ACP_SESSIONS, 120, 10_000, Per.of(KeyPart.INSTANCE));
    Section restart = tuning(LimitConfig.RESTART, List.of("mode"));
    add(new Cooldown(LimitConfig.RESTART, restart.mode(), Traits.COOLDOWN, 30_000));
  }

  private void addBudget(String name, Traits traits, int maxCalls, long windowMs, Per per) {
    Section keys = tuning(name, BUILT_IN_KEYS);
    add(
        new Budget(
            name,
            keys.mode(),
            traits,
            maxEntries(keys),
            maxCalls,
            windowMs,
            Refill.WINDOW,
            per,
            List.of(),
            QuotaConfig.NONE));
  }

  private Section tuning(String builtIn, List<String> allowed) {
    Section keys = declared.section(builtIn);
    for (Node member : keys.members()) {
      String key = member.key();
      if (!allowed.contains(key)) {
        boolean tunable =
            builtIn.equals(LimitConfig.AUTH) && GatewayBlock.RATE_LIMIT_KEYS.contains(key);
        String hint = NearMisses.hint(key, allowed);
        String fix =
            tunable
                ? " Move this key to gateway.auth.rateLimit."
                : " For other numbers, declare a limit of your own under another name.";
        throw member.error(
            "the built-in limit %s takes only %s here.%s"
                .formatted(
                    Words.quote(builtIn),
                    String.join(" and ", allowed),
                    hint.isEmpty() ? fix : hint));
      }
    }
    return keys;
  }

  private LimitConfig usersOwn(Node limit) {
    String name = Words.requireName(limit.key(), limit);
    Node kind = Section.ofAnyKeys(limit).get("kind");
    if (kind == null) {
      throw limit.error(
          "this is no built-in limit, so it needs a \"kind\": lockout, budget, concurrency or cooldown."
              + NearMisses.hint(name, limits.keySet()));
    }
    return switch (kind.choice("kind", KINDS)) {
      case "lockout" -> lockout(name, Section.of(limit, LOCKOUT_KEYS));
      case "budget" -> budget(name, Section.of(limit, BUDGET_KEYS));
      case "concurrency" -> concurrency(name, Section.of(limit, CONCURRENCY_KEYS));
      default -> cooldown(name, Section.of(limit, COOLDOWN_KEYS));
    };
  }

  private static Lockout lockout(String name, Section keys) {
    return new Lockout(
        name,
        keys.mode(),
        Traits.LOCKOUT,
        maxEntries(keys),
        (int) keys.positive("maxAttempts", MAX_ATTEMPTS, 10),
        keys.positive("windowMs", MAX_DURATION_MS, 60_000),
        keys.positive("lockoutMs", MAX_DURATION_MS, 300_000),
        keys.bool("exemptLoopback", true));
  }

  private Budget budget(String name, Section keys) {
    Refill refill = keys.choice("refill", Refill.WINDOW);
    List<Route> routes = RoutesReader.read(keys.get("routes"));
    Per per = Per.read(keys, routes);
    QuotaConfig quota = QuotaConfig.read(keys, per, refill, routes, file);
    return new Budget(
        name,
        keys.mode(),
        Traits.KEYED,
        maxEntries(keys),
        (int) keys.require("maxCalls", "30").number(1, MAX_CALLS),
        quota.window() != null
            ? quota.window().longestMs
            : keys.require("windowMs", "60000, or write window: \"day\"")
                .number(1, MAX_DURATION_MS),
        refill,
        per,
        routes,
        quota);
  }

  private static Concurrency concurrency(String name, Section keys) {
    List<Route> routes = RoutesReader.read(keys.get("routes"));
    return new Concurrency(
        name,
        keys.mode(),
        Traits.KEYED,
        (int) keys.require("maxConcurrent", "2").number(1, MAX_CALLS),
        Per.read(keys, routes),
        routes);
  }

  private static Cooldown cooldown(String name, Section keys) {
    return new Cooldown(
        name,
        keys.mode(),
        Traits.COOLDOWN,
        keys.require("cooldownMs", "30000").number(1, MAX_DURATION_MS));
  }

  private static int maxEntries(Section keys) {
    return (int) keys.positive("maxEntries", MAX_ENTRIES, DEFAULT_ENTRIES);
  }

  private void add(LimitConfig limit) {
    limits.put(limit.name(), limit);
  }
}
