package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BindingsTest extends ConfigFixture {
  @Test
  void readsEveryKey() {
    write("openclaw.json", "{}");
    List<BindingConfig> bindings =
        read(resource("every-key.json")).bindings().stream().filter(b -> !b.isOfStack()).toList();

    assertThat(bindings)
        .extracting(BindingConfig::limit)
        .containsExactly(
            null, "pins", "pins", "exports", "plans", "api", "reindex", "pins", "pins", "auth",
            "auth");
    assertThat(bindings)
        .extracting(BindingConfig::scope)
        .containsExactly(
            "",
            "door",
            "door",
            "",
            "",
            "",
            "",
            "shared-secret",
            "shared-secret",
            "shared-secret",
            "shared-secret");
    assertThat(bindings)
        .extracting(BindingConfig::gate)
        .containsExactly(true, true, false, true, true, true, true, true, true, true, false);
    assertThat(bindings.get(0).optional()).isTrue();
    assertThat(bindings.get(0).remember().get("request").value()).isEqualTo("$0");
    assertThat(bindings.get(1).imports()).containsExactly("com.acme.Refused");
    assertThat(bindings.get(1).refuse())
        .extracting(Text::value)
        .containsExactly("let wait = error.retryAfterMs", "throw new Refused(wait)");
    Text resumeOn = bindings.get(1).expressions().get(ExpressionKey.RESUME_ON);
    assertThat(resumeOn.value()).isEqualTo("this.loop");
    assertThat(resumeOn.at().key()).isEqualTo("bindings[1].resumeOn");
    assertThat(bindings.get(2).expressions().get(ExpressionKey.WRONG).value()).isEqualTo("true");
    assertThat(bindings.get(3).operations()).containsExactly("export.*");
    assertThat(bindings.get(3).refuse()).extracting(Text::value).containsExactly("return null");
  }

  @Test
  void controlPlaneHasItsOperationsOnlyWhereTheCallIsNamed() {
    String controlPlane = "limit: 'controlPlane', address: '$0'";
    assertThat(binding(controlPlane).operations()).isEmpty();
    assertThat(binding(controlPlane + ", operation: '$1'").operations())
        .hasSize(8)
        .contains("config.patch", "worktrees.*");
    assertThat(binding(controlPlane + ", operation: '$1', operations: ['x']").operations())
        .containsExactly("x");
  }

  @Test
  void anyBudgetMayNameTheCallAndTheCaller() {
    BindingConfig binding =
        binding("limit: 'acpSessions', operation: '$0', address: '$1', header: '$2'");
    assertThat(binding.expressions())
        .containsOnlyKeys(ExpressionKey.OPERATION, ExpressionKey.ADDRESS, ExpressionKey.HEADER);
    assertThat(binding.operations()).isEmpty();
  }

  @Test
  void takesAMethodApart() {
    MethodPattern method = method(" a.B$C # d ( int, java.util.Map.Entry [][], String... ) ");
    assertThat(method.className()).isEqualTo("a.B$C");
    assertThat(method.methodName()).isEqualTo("d");
    assertThat(method.parameterTypes())
        .containsExactly("int", "java.util.Map.Entry[][]", "String[]");
    assertThat(method("B#d()").parameterTypes()).isEmpty();
    assertThat(method("B#d").parameterTypes()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.B.c               | has no #
          a/B#c               | has no class name
          a.B#<init>          | a constructor cannot be bound
          a.B#get*            | has a wildcard
          a.B#c(int           | does not end with the )
          a.B#c(int count)    | must list bare types
          a.B#c(List<String>) | must list bare types
          """)
  void rejectsAMalformedMethod(String method, String message) {
    assertThat(faultInKeys("bindings: [{ method: '" + method + "', limit: 'restart' }]"))
        .contains("bindings[0].method: ", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          when: true                                             | "limit" is missing
          limit: 'Auth'                                          | .limit: unknown limit "Auth". Did you mean "auth"?
          limit: 'auth', wrong: true                             | "address" is missing
          limit: 'controlPlane'                                  | "address" is missing
          limit: 'auth', address: '$0', right: true              | no one would ever be locked out
          limit: 'auth', address: '$0', wrong: false             | no one would ever be locked out
          limit: 'auth', address: '$0', wrong: true, scope: ':'  | .scope: ":" cannot be a name
          limit: 'auth', address: true, wrong: true              | .address: must be a string
          limit: 'auth', address: '$0', await: 'a', watch: 'b'   | .watch: "await" and "watch"
          limit: 'auth', address: '$0', device: '$1'             | .device: this key does nothing in a lockout's gate
          limit: 'auth', gate: false                             | Add "wrong" or "right"
          limit: 'auth', gate: false, wrong: true                | no one would ever be refused
          limit: 'auth', gate: false, wrong: true, refuse: 'x'   | .refuse: this key does nothing in a report
          limit: 'auth', gate: false, wrong: true, defer: 'x'    | .defer: this key does nothing in a report
          limit: 'acpSessions', wrong: true                      | .wrong: this key does nothing in a budget
          limit: 'acpSessions', await: 'result'                  | .await: this key does nothing in a budget
          limit: 'acpSessions', device: '$0'                     | does not count per device
          limit: 'controlPlane', address: '$0', instance: '$1'   | does not count per instance
          limit: 'acpSessions', operations: []                   | would match no call
          limit: 'restart', address: '$0'                        | .address: this key does nothing in a cooldown
          limit: 'restart', refuse: []                           | .refuse: the list is empty
          limit: 'restart', remember: { a: '$0' }                | move it to another binding
          remember: { a: '$0' }, address: '$0'                   | .address: this key does nothing in a binding without a "limit"
          refuse: 'return', address: '$0', wrong: true           | .address: this key does nothing in a binding without a "limit"
          remember: {}                                           | nothing is remembered
          remember: { 'a-b': '$0' }                              | Use a Java identifier
          """)
  void rejectsWhatWouldDoNothing(String keys, String message) {
    assertThat(faultInKeys(bindingOf(keys))).contains("bindings[0]", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"this", "$12", "result", "thrown", "error", "name", "later", "report", "null"})
  void reservesTheNamesOfTheLanguage(String name) {
    assertThat(faultInKeys(bindingOf("remember: { " + name + ": '$0' }"))).contains("is reserved");
  }

  @Test
  void aReportCountsOnlyForItsOwnScope() {
    String bindings =
        """
        bindings: [
          { method: 'a.B#check', limit: 'auth', address: '$0' },
          { method: 'a.B#failed', limit: 'auth', gate: false, wrong: true, scope: '%s' }]
        """;
    assertThat(readKeys(bindings.formatted("shared-secret")).bindings()).hasSize(2);
    assertThat(faultInKeys(bindings.formatted("other")))
        .startsWith(
            "weir.json:2: bindings[0].method: no binding of limit \"auth\", scope \"shared-secret\"");
  }

  @Test
  void onlyAnExactCopyIsADuplicate() {
    String bindings =
        """
        bindings: [
          { method: 'a.B#c(int,int)', limit: 'restart', when: '$0' },
          { when: '%s', limit: 'restart', method: 'a.B#c(int, int)' }]
        """;
    assertThat(readKeys(bindings.formatted("$1")).bindings()).hasSize(2);
    assertThat(faultInKeys(bindings.formatted("$0")))
        .startsWith(
            "weir.json:3: bindings[1].method: this binding repeats the one at weir.json:2.");
  }

  private BindingConfig binding(String keys) {
    return readKeys(bindingOf(keys)).bindings().get(0);
  }

  private MethodPattern method(String text) {
    return readKeys("bindings: [{ limit: 'restart', method: '" + text + "' }]")
        .bindings()
        .get(0)
        .method();
  }

  private static String bindingOf(String keys) {
    return "bindings: [{ method: 'a.B#c', " + keys + " }]";
  }
}
