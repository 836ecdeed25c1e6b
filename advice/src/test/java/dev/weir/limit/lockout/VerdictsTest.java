package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Accounts.network;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Rules.DAY;
import static dev.weir.limit.lockout.Rules.MONTH;
import static dev.weir.limit.lockout.Rules.WEEK;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import org.junit.jupiter.api.Test;

/** What a guarded login's verdict costs, and how long that is remembered. */
class VerdictsTest {
  private final Accounts accounts = new Accounts();

  @Test
  void aPasswordGetsOneStrikeFromEachAccountThoughTheyTakeTurns() {
    range(0, 3).forEach(i -> accounts.signIn(A, "user" + i));

    range(0, 12)
        .forEach(
            i -> accounts.check(accounts.login(network(i), "user" + i % 3, "Welcome1"), WRONG));

    assertThat(accounts.refusing(accounts.login(B, "bob", "Welcome1"))).isEmpty();
  }

  @Test
  void aFailureThatSparesItsCallerStillCountsAgainstItsAccount() {
    accounts.signIn(B, "alice");

    for (int i = 0; i < 10; i++) {
      Login login = accounts.login(A, "alice");
      login.spareCaller();
      accounts.check(login, WRONG);
    }

    assertThat(accounts.refusing(accounts.login(A, "alice"))).containsExactly(Counter.ACCOUNT_NEW);
    assertThat(accounts.triesLeft(A, "bob")).isEqualTo(6);
  }

  @Test
  void aWrongPasswordOfOverAMinuteAgoIsNoPartOfABurstOfRepeats() {
    Accounts strict = new Accounts(2, 1000);
    strict.signIn(A, "alice");
    strict.check(strict.login(A, "alice", "old"), WRONG);
    strict.clock.advance(WINDOW);

    strict.check(strict.login(A, "alice", "old"), WRONG);
    strict.check(strict.login(A, "alice", "old"), WRONG);

    assertThat(strict.lockout.begin(strict.login(A, "alice", "old"))).isEqualTo(LOCKOUT);
  }

  @Test
  void eachWrongPasswordIsRememberedForAWeek() {
    accounts.guess(A, "alice", 1);
    accounts.clock.advance(DAY);
    accounts.guess(A, "alice", 1);

    accounts.clock.advance(WEEK - DAY - 1);
    assertThat(accounts.failing(MONTH)).containsOnly(entry(A, 2));
    accounts.clock.advance(1);
    assertThat(accounts.failing(MONTH)).containsOnly(entry(A, 1));
    accounts.clock.advance(DAY);
    assertThat(accounts.failing(MONTH)).isEmpty();
  }

  @Test
  void anAddressHasOnlyItsLatestSixtyFourFailuresRemembered() {
    Accounts lenient = new Accounts(100, 1000);

    lenient.guess(A, "alice", 70);

    assertThat(lenient.failing(DAY)).containsOnly(entry(A, 64));
  }

  @Test
  void aCrowdedTableForgetsWrongPasswordsBeforeItDropsACount() {
    range(0, 600).forEach(i -> accounts.guess(network(i), "user" + i, 9));

    assertThat(range(0, 600).map(i -> accounts.triesLeft(network(i), "alice"))).containsOnly(1);
  }

  @Test
  void anAddressIsSuspectForSevenDays() {
    accounts.guess(A, "alice", 1);

    accounts.clock.advance(WEEK - 1);
    assertThat(accounts.state()).extracting(Change::counter).contains(Counter.SUSPECT);
    accounts.clock.advance(1);
    assertThat(accounts.state()).isEmpty();
  }

  @Test
  void failuresThatCreditWouldPayForAreAddedToABurstsTen() {
    CallerId office = CallerId.parse("10.0.0.7");

    range(0, 6).forEach(i -> accounts.signIn(office, "user" + i));

    // Each may cost two of the six strikes of credit, and a third would leave none.
    assertThat(accounts.triesLeft(office, "alice")).isEqualTo(12);
  }

  @Test
  void aRightLoginIsSuspectAfterFailuresAtTwoAccountsOfWhichAHangUpIsNone() {
    accounts.guess(A, "bob", 2);
    accounts.hangUp(A, "carol");
    accounts.signIn(A, "alice");
    assertThat(accounts.door.suspectLogins).isEmpty();

    accounts.guess(A, "dave", 1);
    accounts.signIn(A, "erin");
    assertThat(accounts.door.suspectLogins).containsExactly("erin");
  }

  @Test
  void aHangUpTakesARowOfTheBoundedTable() {
    Accounts small = new Accounts(10, 4);

    range(0, 20).forEach(i -> small.hangUp(network(i), "alice"));

    assertThat(small.lockout.size()).isEqualTo(4);
  }

  @Test
  void aFirstRightLoginPublishesItsPlaceAndTheCreditOfItsAddressAndNetwork() {
    accounts.signIn(A, "alice");

    assertThat(accounts.published)
        .extracting(Change::counter)
        .containsExactlyInAnyOrder(Counter.PLACE, Counter.CALLER, Counter.SITE);
    assertThat(accounts.state()).hasSameElementsAs(accounts.published);
  }
}
