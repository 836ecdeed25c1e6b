package dev.weir.config;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a budget has beyond one number for everyone in a window of one length.
 *
 * @param window null if windows open with a key's first call
 * @param plan where a request names its plan; a binding has its own
 * @param cost the expression for a request; a binding has its own
 */
public record QuotaConfig(
    @Nullable Window window,
    ZoneId zone,
    Map<Text, Integer> plans,
    Map<Text, Integer> overrides,
    @Nullable Value plan,
    @Nullable Text cost) {
  public static final QuotaConfig NONE =
      new QuotaConfig(null, ZoneOffset.UTC, Map.of(), Map.of(), null, null);

  /** A unit of the calendar. */
  public enum Window {
    HOUR(2),
    DAY(27),
    MONTH(32 * 24);

    /** More than it lasts, whatever daylight time does. */
    final long longestMs;

    Window(int hours) {
      longestMs = Duration.ofHours(hours).toMillis();
    }
  }

  static QuotaConfig read(
      Section keys, Per per, LimitConfig.Refill refill, List<Route> routes, Section file) {
    Node window = keys.get("window");
    Node zone = keys.get("zone");
    if (window != null && keys.has("windowMs")) {
      throw window.error(
          "a budget has \"window\" or \"windowMs\". Keep \"window\" to follow the calendar, or"
              + " \"windowMs\" for a window that opens with a key's first call.");
    } else if (window == null && zone != null) {
      throw zone.error("only a \"window\" has a zone. Write one in place of \"windowMs\".");
    }
    for (String key : List.of("window", "plans", "overrides")) {
      Node member = keys.get(key);
      if (member != null && refill == LimitConfig.Refill.STEADY) {
        throw member.error("a token bucket fills at one pace. Remove this key, or \"refill\".");
      }
    }
    for (String key : List.of("plan", "cost")) {
      Node member = keys.get(key);
      if (member != null && routes.isEmpty()) {
        throw member.error("the limit has no routes. Add them, or move this key to its binding.");
      }
    }
    Node overrides = keys.get("overrides");
    if (overrides != null
        && (per.parts().size() + per.values().size() != 1 || per.has(KeyPart.INSTANCE))) {
      throw overrides.error(
          "an override names a key by its text. Give \"per\" one part, other than instance.");
    }
    return new QuotaConfig(
        window == null ? null : window.choice("window", Window.values()),
        zone == null ? ZoneOffset.UTC : zone(zone),
        numbers(keys.get("plans")),
        numbers(overrides),
        routes.isEmpty() ? null : plan(keys, routes),
        cost(keys.get("cost"), routes, file));
  }

  private static @Nullable Value plan(Section keys, List<Route> routes) {
    if (!keys.has("plan") && !keys.has("plans")) {
      return null;
    }
    Node written = keys.require("plan", "\"claim:plan\"");
    keys.require("plans", "{ pro: 10000 }");
    Value plan = Value.parse(written.string());
    if (plan == null) {
      throw written.error("say where a request names its plan, as in \"claim:plan\".");
    }
    plan.requireOn(routes, written);
    return plan;
  }

  private static @Nullable Text cost(@Nullable Node written, List<Route> routes, Section file) {
    if (written == null) {
      return null;
    } else if (!written.isString()) {
      return new Text(Long.toString(written.number(0, LimitsReader.MAX_CALLS)), written.at());
    }
    Definitions functions =
        Value.functions(EnumSet.allOf(Value.Kind.class), /* seesResponse= */ true)
            .add(new Definitions.Definition("method", List.of(), "request.method()"));
    Text cost = Value.expand(written, functions, file);
    Value.readBy(cost).forEach(value -> value.requireOn(routes, written));
    return cost;
  }

  private static ZoneId zone(Node zone) {
    List<String> known = ZoneId.getAvailableZoneIds().stream().sorted().toList();
    String name = Objects.requireNonNullElse(Words.find(known, zone.string()), zone.string());
    try {
      return ZoneId.of(name).normalized();
    } catch (DateTimeException unknown) {
      String hint = NearMisses.hint(zone.string(), known);
      throw zone.error(
          Words.quote(zone.string())
              + " is no time zone."
              + (hint.isEmpty() ? " Write it as in \"Europe/Paris\" or \"+02:00\"." : hint));
    }
  }

  private static Map<Text, Integer> numbers(@Nullable Node byName) {
    Map<Text, Integer> numbers = new HashMap<>();
    for (Node member : Section.ofAnyKeys(byName).members()) {
      Text name = new Text(Words.strip(member.key()), member.at());
      if (name.value().indexOf(Words.UNDECODED) >= 0) {
        throw member.error(SyntaxErrors.BAD_ENCODING);
      }
      int calls = (int) member.number(0, LimitsReader.MAX_CALLS);
      if (name.value().isEmpty() || numbers.put(name, calls) != null) {
        throw member.error("this name is empty, or is there twice. Give each number its own.");
      }
    }
    return Map.copyOf(numbers);
  }
}
