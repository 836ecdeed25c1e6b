package dev.weir.backport.convert;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Java8CheckTest {
  @Test
  void namesAllThatJava8LacksAndNothingElse() throws IOException {
    String name = Slips.class.getName().replace('.', '/');
    try (InputStream in = Slips.class.getResourceAsStream("/" + name + ".class")) {
      Map<String, byte[]> classes = Map.of(name, in.readAllBytes());

      assertThatThrownBy(() -> Java8Check.require(classes))
          .hasMessageContainingAll(
              "Slips: java.lang.StackWalker\n",
              "Slips: java.nio.ByteBuffer.rewind()Ljava.nio.ByteBuffer;",
              "Slips: java.util.Optional.stream()",
              "Slips.getUnnamedModule()",
              "add a backport")
          .hasMessageNotContainingAny("getParent", "java.lang.String", "ByteBuffer.remaining");
    }
  }

  static final class Slips extends ClassLoader {
    Object ofEveryKind(StackWalker walker, ByteBuffer buffer) {
      Function<Optional<?>, Stream<?>> reference = Optional::stream;
      return new Object[] {
        reference, buffer.rewind().remaining(), getUnnamedModule(), getParent(), "".trim()
      };
    }
  }
}
