package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Accounts.START;
import static dev.weir.limit.lockout.Accounts.network;
import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Door.LOCKOUT;
import static dev.weir.limit.lockout.Door.WINDOW;
import static dev.weir.limit.lockout.Rules.DAY;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an operator is told, and can change. */
class ControlsTest {
  private final Accounts accounts = new Accounts();
  private final Controls controls = accounts.controls;

  @Test
  void callersAreListedWithTheirRecentFailures() {
    accounts.guess(A, "alice", 1);
    accounts.guess(B, "alice", 1);
    accounts.clock.advance(WINDOW);
    accounts.guess(A, "bob", 2);
    accounts.guess(Door.sibling(1), "bob", 1);
    CallerId family = Door.sibling(1).family();

    assertThat(accounts.failing(WINDOW)).containsOnly(entry(A, 2), entry(family, 1));
    assertThat(accounts.failing(WINDOW + 1))
        .containsOnly(entry(A, 3), entry(B, 1), entry(family, 1));
  }

  @Test
  void neitherAForgivenTypoNorAHangUpIsListedAsAFailure() {
    accounts.guess(A, "alice", 2);
    accounts.signIn(A, "alice");
    accounts.hangUp(B, "bob");

    assertThat(accounts.failing(DAY)).isEmpty();
  }

  @Test
  void anAccountHasSignedInUnderAnySpellingButHasPlacesOnlyUnderThoseThatDid() {
    accounts.signIn(A, "alice");
    accounts.signIn(A, "Alice");

    assertThat(List.of("alice", "Alice", "ALICE", "bob"))
        .filteredOn(name -> accounts.lockout.hasSignedIn(accounts.login(B, name)))
        .containsExactly("alice", "Alice", "ALICE");
    assertThat(List.of("alice", "Alice", "ALICE", "bob"))
        .filteredOn(name -> controls.hasAnyPlace(accounts.login(B, name)))
        .containsExactly("alice", "Alice");
  }

  @Test
  void aTrustedNetworkIsFamiliarOnEveryReplica() {
    Accounts replica = accounts.replica();

    assertThat(controls.trust(accounts.login(A, "alice"))).isTrue();
    accounts.published.forEach(replica.lockout::receive);

    assertThat(accounts.lockout.familiarAccounts()).isOne();
    assertThat(replica.isFamiliar(A, "alice")).isTrue();
    assertThat(replica.isFamiliar(B, "alice")).isFalse();
  }

  @Test
  void trustFailsWithoutAName() {
    assertThat(controls.trust(accounts.door.guarded(A, null))).isFalse();
  }

  @Test
  void trustFailsOnceOtherSpellingsHaveAllOfTheAccountsPlaces() {
    range(0, 96).forEach(spaces -> accounts.signIn(A, "alice" + " ".repeat(spaces)));

    assertThat(controls.trust(accounts.login(A, "Alice"))).isFalse();
  }

  @Test
  void whileAllKnownAccountsWaitANewOneGetsNoPlace() {
    Accounts four = new Accounts(1, 1);
    for (int i = 0; i < 4; i++) {
      four.signIn(A, "user" + i);
      four.lockout.report(four.code(network(i), "user" + i), WRONG, 0);
    }

    assertThat(four.controls.trust(four.login(B, "alice"))).isFalse();
    four.signIn(B, "alice");

    assertThat(four.lockout.waitingAccounts()).isEqualTo(4);
    assertThat(four.isFamiliar(B, "alice")).isFalse();
  }

  @Test
  void unlockingARangeTellsWhetherAWaitEnded() {
    accounts.door.fail(A, 10);
    accounts.door.fail(B, 9);

    assertThat(controls.unlockEach(B::equals)).isFalse();
    assertThat(accounts.door.lockedFor(A)).isEqualTo(LOCKOUT);
    assertThat(controls.unlockEach(A::equals)).isTrue();
    assertThat(accounts.door.lockedFor(A)).isZero();
  }

  @Test
  void clearingTellsWhetherItEndedTheWaitOfASprayedPassword() {
    range(0, 10).forEach(i -> accounts.signIn(A, "user" + i));
    spray(9);
    assertThat(controls.free(Change.clear(START), true)).isFalse();

    spray(10);
    assertThat(controls.free(Change.clear(START), true)).isTrue();
    assertThat(accounts.refusing(accounts.login(B, "bob", "Welcome1"))).isEmpty();
  }

  @Test
  void aWaitThatHasEndedIsNeitherListedNorKept() {
    accounts.door.fail(A, 10);
    accounts.clock.advance(LOCKOUT);

    assertThat(controls.waits()).isEmpty();
    assertThat(accounts.lockout.size()).isZero();
  }

  private void spray(int names) {
    range(0, names)
        .forEach(i -> accounts.check(accounts.login(network(i), "user" + i, "Welcome1"), WRONG));
  }
}
