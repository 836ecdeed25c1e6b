package dev.weir.limit.lockout;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Accounts.START;
import static dev.weir.limit.lockout.Accounts.network;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.DIGEST;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Places.FIRSTHAND;
import static dev.weir.limit.lockout.Places.SETTLED;
import static dev.weir.limit.lockout.Rules.DAY;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What another replica, or the next process, learns of guarded logins. */
class GuardChangesTest {
  private final Accounts here = new Accounts();
  private final Accounts there = here.replica();

  @Test
  void placesAndCreditOutliveARestartAndStrikesDoNot() {
    range(0, 4).forEach(i -> here.signIn(A, "user" + i));
    here.guess(A, "user0", 10);
    here.guess(B, "user1", 10);

    here.state().stream().filter(Change::outlivesRestart).forEach(there.lockout::receive);

    assertThat(there.isFamiliar(A, "user0")).isTrue();
    assertThat(there.controls.waits()).isEmpty();
    // A first failure costs two of an address's 11 strikes, to which its credit adds four.
    assertThat(there.triesLeft(B, "bob")).isEqualTo(6);
    assertThat(there.triesLeft(A, "bob")).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource({
    "VISIT, PLACE, true",
    "FORGET, PLACE, true",
    "SET, CALLER, true",
    "SET, SITE, true",
    "BLOCK, BURST, true",
    "TRUST, BURST, true",
    "SUSPECT_LOGIN, BURST, true",
    "SET, SUSPECT, false",
    "SET, OWED, false",
    "RAISE, CALLER, false",
    "LOCK, BURST, false",
  })
  void theStateFileKeepsPlacesCreditAndTheWatchlist(Kind kind, Counter counter, boolean kept) {
    assertThat(new Change(kind, START, counter, A, 0, 0).outlivesRestart()).isEqualTo(kept);
  }

  @Test
  void aNewReplicaIsHandedAnAccountsWaitsForStrangersAndForCodes() {
    here.signIn(A, "alice");
    range(0, 10).forEach(i -> here.guess(network(i), "alice", 1));
    range(10, 20).forEach(i -> here.check(here.code(network(i), "alice"), WRONG));

    here.state().forEach(there.lockout::receive);

    assertThat(there.refusing(there.login(B, "alice"))).containsExactly(Counter.ACCOUNT_NEW);
    assertThat(there.refusing(there.code(A, "alice"))).containsExactly(Counter.CODE);
    assertThat(there.refusing(there.login(A, "alice"))).isEmpty();
  }

  @Test
  void aNewReplicaIsHandedTheNumberOfACallersFailuresAtEachAccount() {
    here.guess(A, "alice", 3);
    here.guess(A, "bob", 1);
    here.hangUp(A, "carol");

    assertThat(here.state())
        .filteredOn(change -> change.counter() == Counter.OWED)
        .extracting(Change::label, Change::amount)
        .containsExactlyInAnyOrder(
            tuple(DIGEST.of(0, "alice"), 3L), tuple(DIGEST.of(0, "bob"), 1L));
  }

  @Test
  void aRightLoginElsewhereForgivesOnlyEarlierFailuresAtItsOwnAccount() {
    here.guess(A, "alice", 1);
    here.guess(A, "bob", 1);
    here.clock.advance(SECOND);
    here.guess(A, "alice", 1);

    here.lockout.receive(new Change(Kind.SET, START, Counter.OWED, A, DIGEST.of(0, "alice"), 0));

    assertThat(here.failing(DAY)).containsOnly(entry(A, 2));
  }

  @Test
  void anUnlockElsewhereForgetsACallersFailuresUnlessTheyCameLater() {
    here.guess(A, "alice", 3);
    List<Change> before = here.state();

    here.lockout.receive(new Change(Kind.UNLOCK, START - 1, Counter.BURST, A, 0, 0));
    assertThat(here.state()).hasSameElementsAs(before);

    here.lockout.receive(new Change(Kind.UNLOCK, START, Counter.BURST, A, 0, 0));
    assertThat(here.state()).extracting(Change::caller).doesNotContain(A);
  }

  @Test
  void aFailureElsewhereThatHasLeftTheWindowCompletesNoBurst() {
    here.door.fail(A, 9);

    here.lockout.receive(new Change(Kind.FAILURE, START - WINDOW, Counter.BURST, A, 0, 0));

    assertThat(here.door.lockedFor(A)).isZero();
  }

  @Test
  void aPlaceKeepsTheMarksOfAllReplicasVisits() {
    CallerId alice = CallerId.account(DIGEST.of(0, "alice"));

    here.lockout.receive(new Change(Kind.VISIT, START, Counter.PLACE, alice, 1, SETTLED));
    here.lockout.receive(new Change(Kind.VISIT, START, Counter.PLACE, alice, 1, FIRSTHAND));

    assertThat(here.state())
        .containsExactly(
            new Change(Kind.VISIT, START, Counter.PLACE, alice, 1, SETTLED | FIRSTHAND));
  }

  @Test
  void aPlaceThatWasStoredBeforeAccentsWereFoldedIsStillFamiliar() {
    CallerId home = A.group(Group.NETWORK);
    long place = Places.placeOf(DIGEST.of(0, "José"), home.high(), home.low(), DIGEST);
    CallerId former = CallerId.account(DIGEST.of(0, "josé"));
    here.lockout.receive(new Change(Kind.VISIT, START, Counter.PLACE, former, place, 0));
    Login owner = here.login(A, "José");

    here.lockout.begin(owner);

    assertThat(owner.isFamiliar()).isTrue();
  }
}
