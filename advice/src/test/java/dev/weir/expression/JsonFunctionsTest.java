package dev.weir.expression;

import static dev.weir.expression.Fixtures.link;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFunctionsTest {
  private static final String TEXT = "{\"user\":\"zoë\"}";

  @Test
  void readsEveryKindOfText() throws Throwable {
    MethodHandle user = link("json($0).user");

    for (Object text : List.of(TEXT, new StringBuilder(TEXT), TEXT.getBytes(UTF_8))) {
      assertThat(user.invoke(text)).isEqualTo("zoë");
    }
  }

  @Test
  void leavesABufferAsItWas() throws Throwable {
    ByteBuffer buffer = ByteBuffer.allocateDirect(64).put(("xx" + TEXT).getBytes(UTF_8));
    buffer.flip().position(2);

    assertThat(link("json($0).user").invoke(buffer)).isEqualTo("zoë");
    assertThat(UTF_8.decode(buffer).toString()).isEqualTo(TEXT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "hunter2", "{\"hunter2\"", "[\"hunter2\"", "1 \"hunter2\"", "[1,]"})
  void rejectsMalformedTextWithoutQuotingIt(String text) {
    assertThatThrownBy(() -> link("json($0)").invoke(text))
        .isInstanceOf(ExpressionException.class)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void limitsNesting() throws Throwable {
    String deepest = "[".repeat(JsonReader.MAX_DEPTH) + "]".repeat(JsonReader.MAX_DEPTH);

    assertThat(link("json($0).size()").invoke(deepest)).isEqualTo(1);
    assertThatThrownBy(() -> link("json($0)").invoke("[" + deepest + "]"))
        .hasMessageContaining("nested more than 256 deep");
  }

  @Test
  void quotesAnyTextAsPrintableAsciiThatReadsBack() throws Throwable {
    MethodHandle quote = link("quote($0)");
    MethodHandle json = link("json($0)");
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      StringBuilder text = new StringBuilder("\u2028\u0085");
      random.ints(20, 0, i % 2 == 0 ? 0x80 : 0x10000).forEach(c -> text.append((char) c));

      String quoted = (String) quote.invoke(text);

      assertThat(quoted).matches("[ -~]+");
      assertThat(json.invoke(quoted)).isEqualTo(text.toString());
    }
  }
}
