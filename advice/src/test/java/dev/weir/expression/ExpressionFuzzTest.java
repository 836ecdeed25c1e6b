package dev.weir.expression;

import static dev.weir.expression.Fixtures.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Any text either parses, checks and links, or fails with a message. None of it is run. */
class ExpressionFuzzTest {
  private static final String[] PIECES =
      ("$0 $0 $0 .a .a() .length ( ) ( ) [ ] , . ! - + == != < >= && || ? : ; = -> 1 0x 2.5e 9L"
              + " 'a' ' \" \\ \\u00 null true new instanceof let return throw json( quote( String"
              + " .class .valueOf( Verdict.OK Host$ int \0 é")
          .split(" ");
  private static final Scope SCOPE = Fixtures.scope(object("$0"));
  private static final StaticScope STATIC_SCOPE =
      new StaticScope(Host.class, Fixtures.IMPORTS, Map.of("$0", String.class), false);

  @Test
  void survivesRandomPiecesOfTheLanguage() {
    Random random = new Random(7);
    int linked = 0;
    for (int i = 0; i < 5_000; i++) {
      StringBuilder source = new StringBuilder(random.nextBoolean() ? "$0" : "");
      for (int pieces = random.nextInt(7); pieces > 0; pieces--) {
        source.append(random.nextBoolean() ? " " : "");
        source.append(PIECES[random.nextInt(PIECES.length)]);
      }
      linked += exercise(source.toString()) ? 1 : 0;
    }
    assertThat(linked).isBetween(100, 4_900);
  }

  @Tag("long")
  @FuzzTest(maxDuration = "20s")
  void survivesAnyText(FuzzedDataProvider data) {
    exercise(data.consumeRemainingAsString());
  }

  private static boolean exercise(String source) {
    return links(() -> Expression.parse(source))
        | links(() -> Expression.parseStatements(List.of(source, "return")));
  }

  private static boolean links(Supplier<Expression> parser) {
    Expression expression;
    try {
      expression = parser.get();
    } catch (ExpressionException e) {
      assertThat(e.getMessage()).matches("(?s)(statement \\d, )?column \\d+: .+");
      return false;
    }
    List<String> findings = expression.check(STATIC_SCOPE);
    try {
      expression.link(SCOPE);
      return true;
    } catch (ExpressionException e) {
      assertThat(findings).as("the checker misses: %s", e.getMessage()).isNotEmpty();
      return false;
    }
  }
}
