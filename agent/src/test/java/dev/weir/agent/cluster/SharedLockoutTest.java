package dev.weir.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Attempt;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedLockoutTest extends Fleet {
  @Test
  void aLockoutEndsAtTheSameTimeEverywhere() {
    a.fail(CALLER, 10);
    advance(100);
    a.sendTo(b);
    assertThat(b.lockedFor(CALLER)).isEqualTo(seconds(200));
    assertThat(b.outbox.size()).as("echoes").isZero();
  }

  @Test
  void failuresThatCrossOnTheWayStillLock() {
    a.fail(CALLER, 5);
    b.fail(CALLER, 5);
    a.sendTo(b);
    assertThat(b.lockedFor(CALLER)).isEqualTo(seconds(300));
    b.sendTo(c);
    assertThat(c.lockedFor(CALLER)).isEqualTo(seconds(300));
  }

  @Test
  void aLateFailureLeavesTheWindowByItsOwnTime() {
    a.fail(CALLER, 5);
    advance(50);
    b.fail(CALLER, 4);
    a.sendTo(b);
    advance(10);
    b.fail(CALLER, 5);
    assertThat(b.lockedFor(CALLER)).isZero();
    b.fail(CALLER, 1);
    assertThat(b.lockedFor(CALLER)).isPositive();
  }

  @Test
  void aSuccessElsewhereClearsOnlyItsOwnAccount() {
    a.fail(CALLER, 8);
    a.attempt(CALLER, "guest", Verdict.WRONG);
    a.sendTo(b);
    b.attempt(CALLER, "admin", Verdict.RIGHT);
    b.sendTo(a);
    a.fail(CALLER, 8);
    assertThat(a.lockedFor(CALLER)).isZero();
    a.fail(CALLER, 1);
    assertThat(a.lockedFor(CALLER)).isPositive();
  }

  @Test
  void aLoginWithNoFailuresSendsNothing() {
    assertThat(a.attempt(CALLER, "admin", Verdict.RIGHT)).isZero();
    assertThat(a.outbox.size()).isZero();
  }

  @Test
  void aFamilyCountsEachFailureOnce() {
    for (int host = 1; host <= 11; host++) {
      Replica replica = host % 2 == 0 ? a : b;
      replica.fail("2001:db8::" + host, host <= 9 ? 10 : host == 10 ? 9 : 0);
      replica.sendTo(a, b, c);
    }
    assertThat(c.lockedFor("2001:db8::ffff")).isZero();
    c.fail("2001:db8::fffe", 1);
    c.sendTo(a);
    assertThat(a.lockedFor("2001:db8::ffff")).isEqualTo(seconds(300));

    advance(1);
    a.auth().admin().unlock(CallerId.parse("2001:db8::1"));
    a.sendTo(c);
    assertThat(c.lockedFor("2001:db8::1")).isZero();
    assertThat(c.lockedFor("2001:db8::2")).isPositive();
  }

  @Test
  void aLockoutAnswersThoseWaitingAndSurvivesASuccessInFlight() {
    a.fail(CALLER, 9);
    a.sendTo(b);
    Attempt inFlight = b.identify(CALLER, "admin");
    Attempt waiting = b.identify(CALLER, "admin");
    assertThat(b.auth().begin(inFlight, true)).isZero();
    assertThat(b.auth().begin(waiting, true)).isEqualTo(Lockout.BUSY);
    var decision = b.auth().whenDecided(waiting, Runnable::run);
    a.fail(CALLER, 1);
    a.sendTo(b);
    assertThat(decision).isCompletedWithValue(seconds(300));
    b.end(inFlight, Verdict.RIGHT);
    assertThat(b.lockedFor(CALLER)).isEqualTo(seconds(300));
  }

  @Test
  void anUnlockBeatsAnEarlierLockoutInEitherOrder() {
    a.fail(CALLER, 10);
    var lock = a.take();
    advance(1);
    b.auth().admin().unlock(CallerId.parse(CALLER));
    var unlock = b.take();
    a.receive(unlock);
    b.receive(lock);
    c.receive(unlock);
    c.receive(lock);
    assertThat(new long[] {a.lockedFor(CALLER), b.lockedFor(CALLER), c.lockedFor(CALLER)})
        .containsOnly(0);
  }

  @Test
  void aLateUnlockSparesALaterLockout() {
    a.auth().admin().unlock(CallerId.parse(CALLER));
    a.auth().clear();
    advance(1);
    b.fail(CALLER, 10);
    a.sendTo(b);
    b.sendTo(a);
    assertThat(a.lockedFor(CALLER)).isPositive();
    assertThat(b.lockedFor(CALLER)).isPositive();
  }

  @Test
  void aShadowReplicaListensButLocksNoOneElsewhere() {
    Replica shadow = replica("shadow", "shadow", Replica.BUDGET);
    shadow.fail(CALLER, 10);
    shadow.sendTo(a);
    assertThat(a.lockedFor(CALLER)).isZero();

    a.fail("198.51.100.9", 10);
    a.sendTo(shadow);
    assertThat(shadow.lockedFor("198.51.100.9")).isZero();
    assertThat(shadow.auth().status().wouldRefuse()).isEqualTo(1);
  }

  @Test
  void theQueueIsBoundedAndTheLimitStillHolds() {
    for (int i = 0; i < Outbox.CAPACITY; i++) {
      a.fail("198.18." + (i >> 8) + "." + (i & 255), 1);
    }
    a.fail(CALLER, 10);
    assertThat(a.outbox.size()).isEqualTo(Outbox.CAPACITY);
    assertThat(a.shared.get(0).unpublished).isTrue();
    assertThat(a.lockedFor(CALLER)).isPositive();
  }

  @Test
  void failuresThatASuccessClearedWhileTheyWaitedAreNotSent() {
    a.fail(CALLER, 5);
    a.attempt(CALLER, "guest", Verdict.WRONG);
    advance(1);
    a.attempt(CALLER, "admin", Verdict.RIGHT);
    advance(1);
    b.fail(CALLER, 8);
    a.sendTo(b);
    assertThat(b.lockedFor(CALLER)).isZero();
    b.fail(CALLER, 1);
    assertThat(b.lockedFor(CALLER)).as("the other account's failure counts").isPositive();
  }

  @Test
  void replayedFailuresThatALaterBatchClearsCompleteNoLockout() {
    a.fail(CALLER, 5);
    var failures = a.take();
    advance(1);
    a.attempt(CALLER, "admin", Verdict.RIGHT);
    var success = a.take();
    advance(1);
    b.fail(CALLER, 5);
    b.receive(failures, success);
    assertThat(b.lockedFor(CALLER)).isZero();
  }

  @Test
  void aSuccessHereClearsEarlierFailuresThatArriveAfterIt() {
    a.fail(CALLER, 5);
    b.fail(CALLER, 1);
    advance(1);
    b.attempt(CALLER, "admin", Verdict.RIGHT);
    advance(1);
    b.fail(CALLER, 5);
    a.sendTo(b);
    assertThat(b.lockedFor(CALLER)).isZero();
  }

  @Test
  void wrongCodesAddUpAndDoNotStopThePassword() {
    for (int i = 0; i < 10; i++) {
      Replica replica = i % 2 == 0 ? a : b;
      assertThat(Logins.wrongCode(replica.auth(), "198.18." + i + ".1", "alice")).isZero();
      replica.sendTo(a, b);
    }
    c.receive(a.state());
    for (Replica replica : List.of(a, b, c)) {
      assertThat(Logins.wrongCode(replica.auth(), CALLER, "alice")).isEqualTo(seconds(300));
      assertThat(replica.attempt("192.0.2.1", "alice", "right", Verdict.RIGHT)).isZero();
    }
  }

  @Test
  void aForgottenPlaceEndsEverywhereAndNoOlderStateBringsItBack() {
    a.attempt(CALLER, "alice", "right", Verdict.RIGHT);
    a.sendTo(b, c);
    var older = a.state();
    advance(1);
    b.auth().admin().forget("Alice");
    b.sendTo(a, c);
    b.receive(older);
    c.receive(older);
    CallerId caller = CallerId.parse(CALLER);
    assertThat(List.of(a, b, c))
        .noneMatch(any -> any.auth().admin().explain(caller, "alice").familiar());

    advance(1);
    a.attempt(CALLER, "alice", "right", Verdict.RIGHT);
    a.sendTo(c);
    assertThat(c.auth().admin().explain(caller, "alice").familiar()).isTrue();
  }

  @Test
  void aGuessThatANewcomerTookBeforeCatchingUpEndsNoWait() {
    a.attempt(CALLER, "alice", "right", Verdict.RIGHT);
    for (int i = 0; i < 10; i++) {
      a.attempt("198.18." + i + ".1", "alice", "guess" + i, Verdict.WRONG);
    }
    advance(1);
    b.attempt("198.19.0.1", "alice", "guess", Verdict.WRONG);
    a.receive(b.state());
    b.receive(a.state());
    assertThat(a.attempt("192.0.2.1", "alice", "another", Verdict.WRONG)).isPositive();
    assertThat(b.attempt("192.0.2.1", "alice", "another", Verdict.WRONG)).isPositive();
  }

  @Test
  void nothingThatIsSentOrStoredDependsOnThePassword() {
    List<List<Change>> told = new ArrayList<>();
    for (String password : List.of("spring2027", "another one")) {
      Replica replica = replica("same", "enforce", Replica.BUDGET);
      for (int i = 0; i < 12; i++) {
        replica.attempt(CALLER, "user" + i, "right", Verdict.RIGHT);
        replica.attempt("198.18." + i + ".1", "user" + i, password, Verdict.WRONG);
      }
      assertThat(replica.auth().waits()).anyMatch(wait -> wait.counter() == Counter.PASSWORD);
      List<Change> changes = new ArrayList<>(Logins.stateOf(replica.auth()));
      replica.outbox.events.drain(Outbox.CAPACITY).forEach(event -> changes.add(event.change()));
      told.add(changes);
    }
    assertThat(told.get(0)).isNotEmpty().containsExactlyInAnyOrderElementsOf(told.get(1));
  }

  @Test
  void anUnlockOfEveryoneCostsANewcomerNoCredit() {
    for (int i = 0; i < 60; i++) {
      a.attempt(CALLER, "user" + i, "right", Verdict.RIGHT);
    }
    a.take();
    advance(1);
    a.auth().clear();
    a.sendTo(b);
    b.receive(a.state());
    for (int i = 0; i < 20; i++) {
      assertThat(b.attempt(CALLER, "typo" + i, "wrong" + i, Verdict.WRONG)).isZero();
    }
  }

  @Test
  void aWholeStateEndsNoLaterUnlockAndChangesNothingWhenItComesTwice() {
    a.fail(CALLER, 10);
    a.fail("198.51.100.9", 10);
    var state = a.state();
    advance(100);
    b.auth().admin().unlock(CallerId.parse(CALLER));
    b.receive(state);
    b.receive(state);
    assertThat(b.lockedFor(CALLER)).isZero();
    assertThat(b.lockedFor("198.51.100.9")).isEqualTo(seconds(200));
  }
}
