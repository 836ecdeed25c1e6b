package dev.weir.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckerTest {
  private static final StaticScope SCOPE =
      new StaticScope(
          Host.class,
          Fixtures.IMPORTS,
          Map.of("this", Host.class, "$0", int.class, "$1", String.class, "$2", boolean.class),
          false);

  private static final StaticScope ANY_VERSION =
      new StaticScope(Host.class, SCOPE.imports(), SCOPE.variables(), true);

  static final class Explosive {
    static final String VALUE = String.valueOf(LinkerTest.Explosive.explode());
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "values.txt", delimiterString = "=>", quoteCharacter = '`')
  void findsNoFaultInWhatRuns(String source) {
    assertThat(Expression.parse(source).check(ANY_VERSION))
        .allMatch(message -> message.startsWith("note: "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "this.nothing.anything().atAll",
        "List.of($1).get(0).lenght()",
        "json($1).a.b",
        "!json($1).a && json($1).b == 1 && json($1).c == true && $2 == null",
        "$0 == 1.5 || $0 == $1.charAt(0)",
        "this.error.payload.anyKey",
        "this.request instanceof Login && this.request.token != null",
        "CheckerTest.Explosive.VALUE.length()"
      })
  void saysNothingWhereItCannotKnowOrAllIsWell(String source) {
    assertThat(check(source)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          thiss.name()                  => unknown name thiss; did you mean this?
          $2 && reslt                   => unknown name reslt
          new Missing()                 => unknown class Missing
          $1 instanceof Missing         => unknown class Missing; add it to imports
          Duraton.ZERO                  => did you mean Duration?
          new Duration.Missing()        => java.time.Duration has no such nested class
          Verdict.MISMACH               => did you mean MISMATCH?
          $1.trim().lenght().more()     => did you mean length?
          $1.unheardOf()                => java.lang.String has no method unheardOf
          $0.lngValue()                 => java.lang.Integer has no method lngValue
          this.request.getHeadr('a')    => did you mean getHeader?
          this.request.getHeader()      => with 0 arguments; it takes (java.lang.String)
          this.request.tokne()          => did you mean token?
          new Exception().message       => did you mean getMessage()?
          new Sealed()                  => has no constructor with 0 arguments
          quote($1).size()              => java.lang.String has no method size
          this.note(this.error.mesage)  => did you mean message?
          !$1                           => a condition must be true, false or null, but it is a java.lang.String
          $2 && $0                      => but it is a java.lang.Integer
          $1 ? 1 : 2                    => but it is a java.lang.String
          $1 == false                   => a java.lang.String never equals a java.lang.Boolean
          $2 != 0                       => a java.lang.Boolean never equals a java.lang.Integer
          401 == Verdict.MISMATCH       => a java.lang.Integer never equals a
          """)
  void reportsAFault(String source, String message) {
    assertThat(check(source)).singleElement().asString().contains(message).doesNotContain("note:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          this.request.remoteAddress()  => it may be on a subclass
          this.request.getHeaderNames() => did you mean getHeader? (it may be on a subclass)
          $2 ? Missing.of($1) : null    => unknown class Missing
          """)
  void notesADoubt(String source, String message) {
    assertThat(check(source)).singleElement().asString().startsWith("note: ").contains(message);
  }

  @Test
  void onlyNotesATestForAMissingClassWhereVersionsMayDiffer() {
    assertThat(Expression.parse("$1 instanceof Missing").check(ANY_VERSION))
        .singleElement()
        .asString()
        .startsWith("note: instanceof is always false: unknown class Missing");
  }

  @Test
  void blamesTheImportOfAnAbsentClass() {
    StaticScope scope = new StaticScope(Host.class, List.of("org.absent.Pool"), Map.of(), false);

    assertThat(Expression.parse("Pool.shared()").check(scope))
        .singleElement()
        .asString()
        .contains("imports names org.absent.Pool")
        .doesNotContain("did you mean");
  }

  @Test
  void followsLetAndReportsEveryFault() {
    Expression statements =
        Expression.parseStatements(List.of("let e = this.error", "e.mesage", "return e.paylod"));

    assertThat(statements.check(SCOPE))
        .satisfiesExactly(
            first -> assertThat(first).endsWith("did you mean message?"),
            second -> assertThat(second).endsWith("did you mean payload?"));
  }

  private static List<String> check(String source) {
    return Expression.parse(source).check(SCOPE);
  }
}
