package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Login;
import dev.weir.limit.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObservationsTest {
  /** The labels are "-" for no account, "?" for one that cannot be cleared, and letters. */
  private static final String LABELS = "-?ab";

  @ParameterizedTest
  @CsvSource({
    "a, aRIGHT,                   aRIGHT",
    "a, aWRONG,                   aWRONG",
    "a, -WRONG,                   aWRONG",
    "-, -NEUTRAL,                 -NEUTRAL",
    "a, aWRONG aRIGHT,            aRIGHT",
    "a, aRIGHT aWRONG,            aWRONG",
    "a, aWRONG aRIGHT aWRONG,     aWRONG",
    "-, aWRONG aRIGHT -NEUTRAL,   aRIGHT",
    "-, aWRONG -RIGHT,            aWRONG",
    "b, aWRONG bRIGHT,            aWRONG",
    "b, aWRONG bWRONG,            ?WRONG",
    "-, aWRONG bWRONG aRIGHT,     bWRONG",
    "?, ?WRONG ?RIGHT,            ?WRONG",
    "a, -WRONG aRIGHT,            aRIGHT",
    "a, -WRONG -RIGHT aNEUTRAL,   aWRONG",
    "a, -RIGHT -WRONG aNEUTRAL,   aWRONG",
    "a, bRIGHT aRIGHT,            aRIGHT",
    "a, bRIGHT aNEUTRAL,          ?RIGHT",
    "-, aNEUTRAL -RIGHT,          aRIGHT",
    "-, aNEUTRAL bRIGHT -RIGHT,   ?RIGHT",
  })
  void reduceToOneVerdictAboutOneAccount(char claimed, String seen, String expected) {
    Observations observations = new Observations();
    for (String each : seen.split(" ")) {
      observations.add(LABELS.indexOf(each.charAt(0)), Verdict.valueOf(each.substring(1)));
    }

    char account = LABELS.charAt((int) observations.account(LABELS.indexOf(claimed)));
    assertThat(account + observations.verdict().name()).isEqualTo(expected);
  }

  @Test
  void aGuessAmongMoreAccountsThanAreKeptStillStands() {
    Observations observations = new Observations();
    for (long account = 2; account < 1000; account++) {
      observations.add(account, account == 500 ? Verdict.WRONG : Verdict.RIGHT);
    }

    assertThat(observations.verdict()).isEqualTo(Verdict.WRONG);
    assertThat(observations.account(2)).isEqualTo(Login.UNREADABLE);
  }
}
