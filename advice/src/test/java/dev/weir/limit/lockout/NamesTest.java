package dev.weir.limit.lockout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "ALICE, alice",
    "álice, alice",
    "'a\u0301lice', alice",
    "ａｌｉｃｅ, alice",
    "𝐀lice, alice",
    "'al\u200bi\u00adce\ufe0f', alice",
    "'al\u0001i\u3164ce\u20dd', alice",
    "'\u00a0alice\t', alice",
    "'Mary \u2003\u0085Ann', mary ann",
    "'mary \u200b ann', mary ann",
    "adm\u0130n, admin",
    "admın, admin",
    "Straße, strasse",
    "ﬁona, fiona",
    "Søren Łukasz, soren lukasz",
    "Cæsar Œ, caesar oe",
    "ΟΔΥΣΣΕΎΣ, οδυσσευσ",
    "οδυσσεύς, οδυσσευσ",
    "田中, 田中",
    "a.lice+1@example.org, a.lice+1@example.org",
  })
  void spellingsFoldToOneName(String spelling, String folded) {
    assertThat(Names.fold(spelling)).isEqualTo(folded);
    assertThat(Names.fold(folded)).isEqualTo(folded);
  }

  @Test
  @Timeout(30)
  void aMillionAccentsOutOfOrderTakeLinearTime() {
    assertThat(Names.fold("a" + "\u0301\u0316".repeat(500_000) + "lice")).isEqualTo("alice");
  }

  /** Or a guesser could type a name whose places of 0.2.0 would be taken from another account. */
  @Test
  void noNamesFormerFoldingIsAnotherAccountsPresentOne() {
    IntStream.range(0, 0x2200)
        .mapToObj(Character::toString)
        .flatMap(letter -> Stream.of("a" + letter, letter + "a"))
        .forEach(
            name -> {
              String folded = Names.fold(name);
              assertEquals(folded, Names.fold(Names.foldCase(name)), name);
              assertEquals(folded, Names.fold(folded), name);
            });
  }
}
