package dev.weir.config;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a budget has beyond one number for everyone in a window of one length.
 *
 * @param window null if windows open with a key's first call
 */
public record QuotaConfig(
    @Nullable Window window, ZoneId zone, Map<Text, Integer> plans, Map<Text, Integer> overrides) {
  public static final QuotaConfig NONE = new QuotaConfig(null, ZoneOffset.UTC, Map.of(), Map.of());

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

  static QuotaConfig read(Section keys, Per per, LimitConfig.Refill refill) {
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
    Node plans = keys.get("plans");
    if (plans != null && keys.has("routes")) {
      throw plans.error("only a binding gives a plan, and the limit has routes. Remove either.");
    }
    Node overrides = keys.get("overrides");
    if (overrides != null
        && (per.parts().size() + per.headers().size() != 1 || per.has(KeyPart.INSTANCE))) {
      throw overrides.error(
          "an override names a key by its text. Give \"per\" one part, other than instance.");
    }
    return new QuotaConfig(
        window == null ? null : window.choice("window", Window.values()),
        zone == null ? ZoneOffset.UTC : zone(zone),
        numbers(plans),
        numbers(overrides));
  }

  private static ZoneId zone(Node zone) {
    Set<String> known = new TreeSet<>(ZoneId.getAvailableZoneIds());
    String name =
        known.stream().filter(zone.string()::equalsIgnoreCase).findAny().orElse(zone.string());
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
