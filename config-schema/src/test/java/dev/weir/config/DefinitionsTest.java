package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that are written out when the config is read: define, each, stack and request. */
class DefinitionsTest extends ConfigFixture {
  private static final String DEFINE =
      """
      define: { up: '$0.a || $0.b', 'is(e, k)': 'e.kind(k) && up', loop: '!loop',
                token: 'http.header("X-Token")', deny: ['$1.stop()', 'return false'] }
      """;

  private static String file(String keys) {
    return "{ " + DEFINE + ", bindings: [{ method: 'a.B#c', limit: 'auth', " + keys + " }] }";
  }

  private List<BindingConfig> bindings(String keys) {
    return read(file(keys)).bindings();
  }

  private static String source(BindingConfig binding, ExpressionKey key) {
    return binding.expressions().get(key).value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          !up => !($0.a || $0.b)
          is(thrown, f(1, ')')) => (thrown.kind((f(1, ')'))) && ($0.a || $0.b))
          is(k, e) => (k.kind(e) && ($0.a || $0.b))
          $0.up + $0. up + 'up' + upper => $0.up + $0. up + 'up' + upper
          http.peer + tomcat.peer => http.peer + tomcat.peer
          """)
  void aNameIsWrittenOutAsOneOperand(String written, String expanded) {
    BindingConfig binding = bindings("address: '$0', wrong: \"" + written + "\"").get(0);
    assertThat(source(binding, ExpressionKey.WRONG)).isEqualTo(expanded);
  }

  @Test
  void aListIsWrittenOutAsStatements() {
    assertThat(bindings("address: '$0', wrong: true, refuse: 'deny'").get(0).refuse())
        .extracting(Text::value)
        .containsExactly("$1.stop(); return false");
  }

  @Test
  void aStackGivesTheCallerUnlessItIsWritten() {
    List<BindingConfig> all =
        bindings("stack: 'jdk', request: '$1', header: 'null', wrong: 'token == null'");

    assertThat(all).hasSize(1);
    assertThat(source(all.get(0), ExpressionKey.ADDRESS)).isEqualTo("($1.getRemoteAddress())");
    assertThat(source(all.get(0), ExpressionKey.HEADER)).isEqualTo("null");
    assertThat(source(all.get(0), ExpressionKey.WRONG))
        .contains("$1.getRequestHeaders().getFirst((\"X-Token\"))");
  }

  @Test
  void onlyWhatIsReadIsRemembered() {
    assertThat(bindings("stack: 'tomcat', request: '$0', wrong: true"))
        .filteredOn(BindingConfig::isOfStack)
        .extracting(binding -> binding.method().className())
        .containsExactly("org.apache.catalina.valves.RemoteIpValve");
    assertThat(bindings("stack: 'tomcat', wrong: true"))
        .filteredOn(BindingConfig::isOfStack)
        .hasSize(2);
  }

  @Test
  void eachMakesABindingOfEveryCombination() {
    WeirConfig config =
        read(
            """
            { bindings: [{ each: { p: ['x', 'y'], m: ['f', 'g'] }, method: '${p}.B#${m}',
                           remember: { v: '$0.${m}' } }] }
            """);

    assertThat(config.bindings())
        .extracting(binding -> binding.method() + " " + binding.remember().get("v").value())
        .containsExactly("x.B#f $0.f", "x.B#g $0.g", "y.B#f $0.f", "y.B#g $0.g");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          address: '$0', wrong: 'loop' => wrong: loop is defined in terms of itself
          address: '$0', wrong: 'is(1)' => is is not defined with 1 argument
          address: '$0', wrong: 'is(1, 2' => a ( is never closed
          address: '$0', request: '$0', wrong: true => request: this needs a "stack"
          stack: 'jdk', wrong: true => "request" is missing
          stack: 'tomkat', wrong: true => Did you mean "tomcat"?
          stack: 'tomcat', wrong: 'http.pear' => Did you mean "peer"?
          each: { a: [] }, address: '$0', wrong: true => an empty list would leave no binding
          """)
  void aFaultNamesItsLineAndFix(String keys, String message) {
    assertThat(fault(file(keys))).startsWith("weir.json:3").contains(message);
  }
}
