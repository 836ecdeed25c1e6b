package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesReaderTest extends ConfigFixture {
  private static String file(String keys) {
    return "{ limits: { api: { kind: 'concurrency', maxConcurrent: 1,\n" + keys + " } } }";
  }

  @Test
  void aFileWithRoutesNeedsNoBinding() {
    WeirConfig config = read(file("routes: ['/', 'post  //a/*.pdf/b c/', '! GET /a/**']"));

    assertThat(config.hasRoutes()).isTrue();
    assertThat(config.limits().get("api").routes())
        .containsExactly(
            new Route(false, null, List.of()),
            new Route(false, "POST", List.of("a", "*.pdf", "b c")),
            new Route(true, "GET", List.of("a", "**")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          api/**                  | a path that starts with "/"
          POST                    | a path that starts with "/"
          POST/login              | a path that starts with "/"
          GET !/health            | "!GET /api/health"
          https://example.com/api | a path that starts with "/"
          PSOT /login             | Did you mean "POST"?
          GET,POST /login         | A route has one method
          /users/{id:.*}          | Write * or {name} for one segment
          /users/:id              | Write * or {name} for one segment
          /api**                  | Two stars stand for whole segments
          /search?q=1             | leave out the query
          /a%20b                  | without escapes
          /a/../b                 | the path that it leads to
          /a, /b                  | a string of its own
          """)
  void aBadRouteIsAnErrorWithItsLineAndTheFix(String route, String fix) {
    assertThat(fault(file("routes: ['/ok',\n'" + route + "']")))
        .startsWith("weir.json:3: limits.api.routes[1]: ")
        .contains(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          routes: []                          | would match no request
          routes: ["!/health"]                | would match no request
          routes: "/api/**"                   | must be a list
          routes: ["/"], per: ["device"]      | only a binding knows this
          per: ["tenant", "device"]           | per device or per tenant
          routes: ["/"], per: ["header:"]     | as in "header:X-Api-Key"
          routes: ["/"], per: ["header:a b"]  | as in "header:X-Api-Key"
          routes: ["/"], per: ["X-Api-Key"]   | user, header:NAME
          """)
  void aLimitThatCouldNotWorkIsAnError(String keys, String fix) {
    assertThat(fault(file(keys))).startsWith("weir.json:2: ").contains(fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          user     | optional: true    | "user" is missing
          tenant   | optional: true    | "tenant" is missing
          instance | tenant: "$0"      | does not count per tenant
          header:K | optional: true    | "header" is missing
          instance | user: "$0"        | does not count per user
          instance | quota: "$0.set()" | does nothing in a concurrency limit
          """)
  void aBindingMustFitTheKeyOfItsLimit(String part, String keys, String problem) {
    String limits = "limits: { a: { kind: 'concurrency', maxConcurrent: 1, per: ['%s'] } }";
    String bindings = "bindings: [{ method: 'a.B#c', limit: 'a', %s }]";

    assertThat(faultInKeys(limits.formatted(part) + "," + bindings.formatted(keys)))
        .contains(problem);
  }

  @Test
  void headersAreOneKeyInWhateverOrderAndCase() {
    WeirConfig config = read(file("routes: ['/'], per: ['header:b', 'Header: A', 'header:B']"));

    assertThat(((LimitConfig.Keyed) config.limits().get("api")).per().values())
        .map(Value::name)
        .containsExactly("A", "b");
  }
}
