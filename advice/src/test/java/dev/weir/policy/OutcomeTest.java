package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.lockout.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomeTest {
  /** The accounts are "-" for no account, "?" for one that cannot be cleared, and letters. */
  private static final String ACCOUNTS = "-?ab";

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
    "-, aWRONG bWRONG aRIGHT,     ?WRONG",
    "?, ?WRONG ?RIGHT,            ?WRONG",
    "a, -WRONG aRIGHT,            aRIGHT",
    "a, -WRONG -RIGHT aNEUTRAL,   aWRONG",
    "a, -RIGHT -WRONG aNEUTRAL,   aWRONG",
    "a, bRIGHT aRIGHT,            aRIGHT",
    "a, bRIGHT aNEUTRAL,          ?RIGHT",
    "-, aNEUTRAL -RIGHT,          aRIGHT",
    "-, aNEUTRAL bRIGHT -RIGHT,   bRIGHT",
  })
  void reduceToOneVerdictAboutOneAccount(char claimed, String seen, String expected) {
    Outcome outcome = new Outcome();
    for (String each : seen.split(" ")) {
      outcome.add(ACCOUNTS.indexOf(each.charAt(0)), Verdict.valueOf(each.substring(1)));
    }

    char account = ACCOUNTS.charAt((int) outcome.account(ACCOUNTS.indexOf(claimed)));
    assertThat(account + outcome.verdict().name()).isEqualTo(expected);
  }

  @Test
  void aGuessAmongManyAccountsStillStands() {
    Outcome outcome = new Outcome();
    for (long account = 2; account < 1000; account++) {
      outcome.add(account, account == 500 ? Verdict.WRONG : Verdict.RIGHT);
    }

    assertThat(outcome.verdict()).isEqualTo(Verdict.WRONG);
    assertThat(outcome.account(2)).isEqualTo(500);
  }
}
