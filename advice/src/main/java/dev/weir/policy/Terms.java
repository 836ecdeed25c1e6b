package dev.weir.policy;

import dev.weir.caller.CallerId;
import dev.weir.config.ConfigException;
import dev.weir.config.KeyPart;
import dev.weir.config.LimitConfig;
import dev.weir.config.QuotaConfig;
import dev.weir.config.Text;
import dev.weir.limit.Clock;
import dev.weir.limit.budget.Tag;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many calls each key of a budget has, and until when, under one config.
 *
 * <p>With a window of the calendar, a key has another <em>row</em> in each period. So nothing is
 * reset at midnight, and replicas whose clocks differ never mix two periods up.
 */
public final class Terms {
  /**
   * A key's number.
   *
   * @param source where that comes from, for people
   */
  record Allowance(int calls, String source, int tag) {}

  /** Whether all keys have one number, in a window that opens with their first call. */
  final boolean isPlain;

  final LimitConfig.Budget config;

  private final Clock clock;
  private final Allowance standard;
  private final Map<String, Allowance> plans = new HashMap<>();
  private final Map<Long, Allowance> overrides = new HashMap<>();
  private volatile Period latest = new Period(0, 0);

  Terms(LimitConfig.Budget config, KeyMaker keys, Clock clock) {
    this.config = config;
    this.clock = clock;
    QuotaConfig quota = config.quota();
    isPlain = quota.window() == null && quota.plans().isEmpty() && quota.overrides().isEmpty();
    standard = new Allowance(config.maxCalls(), quota.plans().isEmpty() ? "" : "no plan", Tag.NONE);
    for (Map.Entry<Text, Integer> plan : quota.plans().entrySet()) {
      String name = plan.getKey().value();
      plans.put(name, new Allowance(plan.getValue(), "plan " + name, Tag.ofPlan(name)));
    }
    for (Map.Entry<Text, Integer> override : quota.overrides().entrySet()) {
      // An address comes first. A client could send its text as a header, and must gain nothing.
      keys.keysOf(override.getKey().value()).stream()
          .limit(1)
          .forEach(
              key -> overrides.put(key, new Allowance(override.getValue(), "override", Tag.NONE)));
    }
  }

  /**
   * Finds what the config's reader cannot, which knows no addresses.
   *
   * @throws ConfigException for an override that no key could match
   */
  public static void check(LimitConfig limit) {
    if (limit instanceof LimitConfig.Budget budget && budget.per().hasCaller()) {
      for (Text key : budget.quota().overrides().keySet()) {
        boolean isRange = key.value().contains("/") && budget.per().has(KeyPart.ADDRESS);
        if (isRange || CallerId.parse(key.value()) == null) {
          throw new ConfigException(
              key.at(), "the limit counts per address. Name a single one, as in \"203.0.113.7\".");
        }
      }
    }
  }

  Allowance allowanceOf(long key, @Nullable Object plan) {
    Allowance override = overrides.isEmpty() ? null : overrides.get(key);
    return override != null ? override : plans.getOrDefault(plan, standard);
  }

  @Nullable String planOf(int tag) {
    return plans.keySet().stream().filter(name -> Tag.hasPlan(tag, name)).findAny().orElse(null);
  }

  /** A full table keeps what is spent by this number, and so all that is spent by any. */
  int fewestCalls() {
    return Stream.concat(plans.values().stream(), overrides.values().stream())
        .mapToInt(Allowance::calls)
        .filter(calls -> calls > 0)
        .reduce(config.maxCalls(), Math::min);
  }

  /** The one that is running; null without a window of the calendar. */
  @Nullable Period period() {
    QuotaConfig.Window unit = config.quota().window();
    if (unit == null) {
      return null;
    }
    long now = clock.wallMillis();
    Period period = latest;
    if (!period.contains(now)) {
      period = Period.around(now, unit, config.quota().zone());
      latest = period;
    }
    return period;
  }

  static long rowOf(long key, @Nullable Period period) {
    return period == null ? key : key ^ period.start();
  }

  /** The rule, for errors. */
  static String describe(LimitConfig.Budget config, int calls) {
    QuotaConfig.Window unit = config.quota().window();
    return calls
        + " per "
        + (unit != null
            ? unit.name().toLowerCase(Locale.ROOT)
            : BigDecimal.valueOf(config.windowMs(), 3).stripTrailingZeros().toPlainString() + "s");
  }
}
