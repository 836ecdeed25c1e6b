package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuotaConfigTest extends ConfigFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          window: 'day', windowMs: 5                       | window        | Keep "window" to follow the calendar
          window: 'week'                                   | window        | month
          window: 'day', zone: 'Europe/Pariss'             | zone          | Did you mean "Europe/Paris"?
          window: 'day', zone: 'Moon'                      | zone          | Write it as in "Europe/Paris"
          windowMs: 5, zone: 'UTC'                         | zone          | Write one in place of "windowMs"
          window: 'day', plans: { pro: 1.5 }               | plans.pro     | must be a whole number from 0
          window: 'day', plans: { pro: 10.000 }            | plans.pro     | Write it without a point
          window: 'day', overrides: { a: 1, 'a ': 2 }      | overrides     | is there twice
          window: 'day', refill: 'steady'                  | window        | Remove this key, or "refill"
          window: 'day', overrides: { a: 1 }, per: []      | overrides     | Give "per" one part
          window: 'day', plan: 'claim:plan'                | plan          | move this key to its binding
          window: 'day', per: ['field:email']              | per           | Add "routes"
          windowMs: 5, routes: ['/a'], per: ['path:t']     | per           | a route lacks the segment {t}
          windowMs: 5, routes: ['/a'], cost: "path('t')"   | cost          | a route lacks the segment {t}
          windowMs: 5, routes: ['/a'], plan: 'claim:p'     | ``            | "plans" is missing
          windowMs: 5, routes: ['/a'], plans: { a: 1 }     | ``            | "plan" is missing
          windowMs: 5, routes: ['/a'], plans: {}, plan: 'a' | plan         | as in "claim:plan"
          """)
  void aFaultNamesItsLineAndItsFix(String keys, String key, String fix) {
    assertThat(fault(config(keys, "")))
        .contains(":2", "limits.api" + (key.isEmpty() ? "" : "." + key), fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          plans: { pro: 2 } | when: 'true'    | "plan" is missing
          per: ['address']  | plan: '$1'      | has no "plans"
          per: ['address']  | await: 'result' | without a "cost"
          """)
  void aBindingMustFitItsQuota(String keys, String binding, String fix) {
    assertThat(fault(config("window: 'day', " + keys, binding))).contains(":3", fix);
  }

  @ParameterizedTest
  @CsvSource({"europe/paris, Europe/Paris", "utc, Z", "UTC+2, +02:00", "-05:00, -05:00"})
  void aZoneMayBeTypedInSeveralWays(String typed, ZoneId zone) {
    LimitConfig api = read(config("window: 'Day', zone: '" + typed + "'", "")).limits().get("api");
    assertThat(((LimitConfig.Budget) api).quota().zone()).isEqualTo(zone);
  }

  private static String config(String limit, String binding) {
    return """
        {
          limits: { api: { kind: 'budget', maxCalls: 1, %s } },
          bindings: [{ method: 'a.B#c', limit: 'api', address: '$0', %s }] }
        """
        .formatted(limit, binding);
  }
}
