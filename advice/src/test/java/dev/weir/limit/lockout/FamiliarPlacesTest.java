package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Accounts.START;
import static dev.weir.limit.lockout.Accounts.network;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.DIGEST;
import static dev.weir.limit.lockout.Rules.DAY;
import static dev.weir.limit.lockout.Rules.MONTH;
import static dev.weir.limit.lockout.Rules.WEEK;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which places an owner can still sign in from while strangers wait. */
class FamiliarPlacesTest {
  private final Accounts accounts = new Accounts();

  @Test
  void theThirtyThirdNetworkReplacesTheQuietest() {
    for (int i = 0; i < 32; i++) {
      accounts.signIn(network(i), "alice");
      accounts.clock.advance(60 * SECOND);
    }
    accounts.signIn(network(0), "alice");

    accounts.signIn(network(32), "alice");

    assertThat(range(0, 33).filter(i -> !accounts.isFamiliar(network(i), "alice")))
        .containsExactly(1);
  }

  @Test
  void networksOfSeveralDaysGiveWayToAnOperatorsWordAlone() {
    for (int day = 0; day < 2; day++) {
      range(0, 32).forEach(i -> accounts.signIn(network(i), "alice"));
      accounts.clock.advance(DAY);
    }
    accounts.published.clear();

    accounts.signIn(B, "alice");
    assertThat(accounts.isFamiliar(B, "alice")).isFalse();
    assertThat(accounts.published).as("no credit is earned").isEmpty();

    assertThat(accounts.controls.trust(accounts.login(B, "alice"))).isTrue();
    assertThat(accounts.isFamiliar(B, "alice")).isTrue();
  }

  @Test
  void browsersOfSeveralDaysGiveWayOnceTheyAreUnusedForThirtyDays() {
    range(0, 24).forEach(i -> signInWith("browser " + i, A));
    accounts.clock.advance(DAY);
    range(0, 24).forEach(i -> signInWith("browser " + i, A));

    accounts.clock.advance(MONTH - 1);
    signInWith("new", A);
    assertThat(accounts.controls.standing(accounts.inBrowser("new", B, "alice")).familiar())
        .isFalse();

    accounts.clock.advance(1);
    signInWith("new", A);
    assertThat(accounts.controls.standing(accounts.inBrowser("new", B, "alice")).familiar())
        .isTrue();
  }

  @Test
  void aBrowserThatHasOutlivedItsNetworkHasOneCountOnAllNetworks() {
    signInWith("laptop", A);
    accounts.door.pass(MONTH);

    range(0, 10)
        .forEach(i -> accounts.check(accounts.inBrowser("laptop", network(i), "alice"), WRONG));

    assertThat(accounts.refusing(accounts.inBrowser("laptop", B, "alice")))
        .containsExactly(Counter.PLACE);
  }

  @Test
  void aBrowserThatMovesMakesItsNewNetworkFamiliarAtOnce() {
    signInWith("laptop", A);

    signInWith("laptop", B);

    assertThat(accounts.isFamiliar(B, "alice")).isTrue();
  }

  @Test
  void aClientThatSignsInWithEachRequestRenewsItsPlaceOnceAMinute() {
    accounts.signIn(A, "alice");

    accounts.clock.advance(60 * SECOND - 1);
    accounts.signIn(A, "alice");
    assertThat(visitTimes()).containsExactly(START);

    accounts.clock.advance(1);
    accounts.signIn(A, "alice");
    assertThat(visitTimes()).containsExactly(START + 60 * SECOND);
  }

  @Test
  void aGuessThatOverlapsItsPlacesFirstRightLoginIsFoundToBeFamiliar() {
    Login guess = accounts.login(A, "alice");
    guess.whereabouts.find(guess, accounts.lockout.tables, START);
    accounts.signIn(A, "alice");
    assertThat(guess.isFamiliar()).isFalse();

    guess.whereabouts.findAgain(guess, accounts.lockout.tables, START);

    assertThat(guess.isFamiliar()).isTrue();
  }

  @Test
  void aRightCodeInABrowserEndsTheWaitOfItsNetworkToo() {
    accounts.signIn(A, "alice");
    accounts.guess(A, "alice", 10);
    assertThat(accounts.refusing(accounts.login(A, "alice"))).containsExactly(Counter.PLACE);
    Login code = accounts.code(A, "alice");
    code.setBrowser(new Browser("laptop", true), DIGEST);

    accounts.check(code, RIGHT);

    assertThat(accounts.triesLeft(A, "alice")).isEqualTo(10);
  }

  @Test
  void aFullTableForgetsTheAccountsThatHaveBeenQuietForAWeekAndThenForADay() {
    Accounts forty = new Accounts(10, 10);
    range(0, 20).forEach(i -> forty.signIn(A, "weekly" + i));
    forty.door.pass(WEEK - DAY);
    range(0, 20).forEach(i -> forty.signIn(A, "daily" + i));
    forty.door.pass(DAY);

    range(0, 15).forEach(i -> forty.signIn(A, "today" + i));
    assertThat(range(0, 20)).allMatch(i -> forty.isFamiliar(A, "daily" + i));

    range(15, 30).forEach(i -> forty.signIn(A, "today" + i));
    assertThat(range(0, 30)).allMatch(i -> forty.isFamiliar(A, "today" + i));
    assertThat(forty.lockout.familiarAccounts()).isEqualTo(40);
  }

  private void signInWith(String browser, CallerId from) {
    accounts.check(accounts.inBrowser(browser, from, "alice"), RIGHT);
  }

  private List<Long> visitTimes() {
    return accounts.state().stream().filter(it -> it.kind() == Kind.VISIT).map(Change::at).toList();
  }
}
