package dev.weir.expression;

import static dev.weir.expression.Fixtures.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class LanguageTest {
  @ParameterizedTest(name = "[{index}] {0}")
  @CsvFileSource(resources = "values.txt", delimiterString = "=>", quoteCharacter = '`')
  void yields(String source, String expected) throws Throwable {
    Object value = evaluate(source);

    assertThat(value == null ? "null" : value.getClass().getSimpleName() + " " + value)
        .isEqualTo(expected);
  }

  @ParameterizedTest(name = "[{index}] {0}")
  @CsvFileSource(resources = "faults.txt", delimiterString = "=>", quoteCharacter = '`')
  void explainsAFaultWithoutShowingValues(String source, String message) {
    assertThatThrownBy(() -> evaluate(source))
        .isInstanceOf(ExpressionException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining(Host.SECRET)
        .hasNoCause();
  }

  @Test
  void evaluatesOperandsOnceFromLeftToRight() throws Throwable {
    Host host = new Host();
    String source =
        "this.note(this).pick(this.note(1), this.note(2) + this.note(3)) == this.note(4)"
            + " && this.note(5) || this.note(true) || this.note(6)";

    evaluate(Expression.parse(source), host);

    assertThat(host.log).containsExactly(host, 1, 2, 3, 4, true);
  }

  @Test
  void letsTheHostsExceptionsThrough() {
    assertThatThrownBy(() -> evaluate("this.fail()"))
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("from the host");
  }

  @Test
  void runsStatementsInOrder() throws Throwable {
    Host host = new Host();
    List<String> statements =
        List.of(
            "let a = $0 + 1; this.note(a);", "let $1 = $1 + ';'", "let a = a + $1", "return a;");

    assertThat(evaluate(Expression.parseStatements(statements), host)).isEqualTo("1001text;");
    assertThat(host.log).containsExactly(1001);
  }

  @Test
  void returnsNullFromABareReturn() throws Throwable {
    assertThat(evaluate(Expression.parseStatements(List.of("return;")), new Host())).isNull();
  }

  @Test
  void returnsWhatAThrowStatementThrows() throws Throwable {
    Expression refusal =
        Expression.parseStatements(List.of("throw new java.io.IOException(this.error.message)"));

    assertThat(((Thrown) evaluate(refusal, new Host())).exception())
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("slow down");
  }

  @Test
  void refusesToThrowOtherValues() {
    Expression refusal = Expression.parseStatements(List.of("throw $1"));

    assertThatThrownBy(() -> evaluate(refusal, new Host()))
        .hasMessage("throw needs a Throwable, not java.lang.String");
  }
}
