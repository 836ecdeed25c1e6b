package dev.weir.expression;

import static dev.weir.expression.Fixtures.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  @Test
  void listsTheRootsOfPaths() {
    Expression expression =
        Expression.parse("$0.a(name).b == Verdict.OK || json(com.acme.X.y) instanceof Map");

    assertThat(expression.names()).containsExactly("$0", "name", "Verdict", "com");
  }

  @Test
  void leavesLetNamesOutOnlyWhereTheyAreDefined() {
    Expression statements =
        Expression.parseStatements(List.of("let a = 1", "let peer = peer + a", "return peer + b"));

    assertThat(statements.names()).containsExactlyInAnyOrder("peer", "b");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "(true), true", "false, false", "!false, false", "result, false"})
  void recognisesTheTrueLiteral(String source, boolean expected) {
    assertThat(Expression.parse(source).isTrueLiteral()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          $0.close()              => the last statement must be a return or a throw
          return 1; $0.close()    => column 11: nothing runs after a return or throw
          return 1|return 2       => statement 2, column 1: nothing runs after
          let this = 1; return    => column 5: this is reserved
          let a; return           => column 6: expected '='
          let a = 1|a = 2|return  => statement 2, column 3: there is no assignment
          throw                   => column 6: expected a value but found the end
          $0.a() $0.b(); return   => column 8: expected ';'
          """)
  void explainsBadStatements(String statements, String message) {
    assertThatThrownBy(() -> Expression.parseStatements(List.of(statements.split("\\|"))))
        .isInstanceOf(ExpressionException.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource({"(, )", "!, ''", "'', .a", "'', +1", "quote(, )", "$2?1:, ''", "$1[, ]"})
  void limitsNesting(String before, String after) {
    String source = before.repeat(500) + "$2" + after.repeat(500);

    assertThatThrownBy(() -> Expression.parse(source)).hasMessageContaining("more than 64 deep");
  }

  @Test
  void limitsSizes() {
    assertThatThrownBy(() -> Expression.parse("1" + " ".repeat(Lexer.MAX_LENGTH)))
        .hasMessageContaining("longer than 4096 characters");
    assertThatThrownBy(() -> Expression.parse("List.of(1" + ",1".repeat(32) + ")"))
        .hasMessageContaining("more than 32 arguments");
    assertThatThrownBy(() -> Expression.parseStatements(List.of("1;".repeat(32) + "return")))
        .hasMessageContaining("more than 32 statements");
  }

  @Test
  void runsAtTheLimits() throws Throwable {
    String lets = "let a = 1;".repeat(Statements.MAX_STATEMENTS - 1);
    String call = "return List.of(a" + ",a".repeat(Parser.MAX_ARGUMENTS - 1) + ").size()";

    assertThat(evaluate(Expression.parseStatements(List.of(lets, call)), new Host())).isEqualTo(32);
    assertThat(evaluate("1" + "+1".repeat(Parser.MAX_DEPTH - 1))).isEqualTo(64);
  }
}
