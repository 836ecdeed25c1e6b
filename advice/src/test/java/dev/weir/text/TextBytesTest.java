package dev.weir.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextBytesTest {
  @Test
  void aCopyHasTheBytesOfTheStringsOwnArray() {
    String loneSurrogate = "a" + Character.MIN_HIGH_SURROGATE;
    for (String text : List.of("", "admin", "josé", "Жанна", "a😀", loneSurrogate)) {
      assertThat(TextBytes.of(text)).isSameAs(TextBytes.of(text)).isEqualTo(TextBytes.copyOf(text));
    }
  }
}
