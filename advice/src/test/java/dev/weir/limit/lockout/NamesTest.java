package dev.weir.limit.lockout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
  void foldingStopsAtTheLimit() {
    assertThat(Names.fold("a" + "\u0301\u0316".repeat(509) + "lice")).isEqualTo("alice");
    assertThat(Names.fold("\ufdfa".repeat(1024))).hasSizeLessThan(1024 + 18);
    assertThat(Names.fold("\ufdfa".repeat(690_000))).isEqualTo(Names.fold("x".repeat(1025)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"042", "+42", " 4 2", "0x2A", "+#2a", "42.0", "42.9", "4.2E1", ".42e+002", "٤٢"})
  void numbersThatAHostParsesAlikeAreOne(String spelling) {
    assertThat(Names.asNumber(Names.fold(spelling))).isEqualTo("42");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"42", "", "2a", "042@example.org", "1.2.3", "+", "0x", "e5", "1e9999", "1e99999"})
  void otherNamesStayAsTheyAre(String name) {
    assertThat(Names.asNumber(name)).isSameAs(name);
  }

  @Test
  void noTextMakesTheParserThrow() {
    Random random = new Random(1);
    String letters = "0019٤afex+-.# \ud835\udfd8";
    for (int i = 0; i < 50_000; i++) {
      StringBuilder name = new StringBuilder();
      random
          .ints(random.nextInt(8), 0, letters.length())
          .forEach(n -> name.append(letters.charAt(n)));
      String number = Names.asNumber(Names.fold(name.toString()));
      assertEquals(number, Names.asNumber(number), name.toString());
    }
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

  @Test
  void aPlainNameCostsNoCopy() {
    for (String plain : new String[] {"alice", "!alice~", "190"}) {
      assertThat(Names.asNumber(Names.fold(plain))).isSameAs(plain);
    }
  }

  @Test
  void hangulFillersShowNothing() {
    assertThat(Names.fold("al\u115fi\u1160ce")).isEqualTo("alice");
  }

  @Test
  void aNameThatIsTooLongIsNotTheEmptyName() {
    assertThat(Names.fold("x".repeat(1025))).isNotEqualTo(Names.fold(""));
  }

  @Test
  void theLargestIdOf128BitsIsStillANumber() {
    assertThat(Names.asNumber("0x" + "f".repeat(32)))
        .isEqualTo("340282366920938463463374607431768211455");
  }
}
