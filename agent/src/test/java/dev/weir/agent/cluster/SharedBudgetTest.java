package dev.weir.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weir.policy.Journal;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedBudgetTest extends Fleet {
  @Test
  void callsAreOneEventAndTheWindowsEndTogether() {
    spend(a, 4);
    advance(20);
    a.sendTo(b);
    assertThat(b.health.applied.sum()).isEqualTo(1);
    assertThat(b.call("laptop")).isZero();
    assertThat(b.call("laptop")).isEqualTo(seconds(40));
    assertThat(b.call("phone")).isZero();
    b.sendTo(a);
    assertThat(a.call("laptop")).isEqualTo(seconds(40));
  }

  @Test
  void callsHeldUpByAnOutageAreNotChargedToALaterWindow() {
    spend(a, 5);
    advance(60);
    spend(a, 1);
    a.sendTo(b);
    spend(b, 4);
    assertThat(b.call("laptop")).isPositive();

    advance(60);
    b.sendTo(c);
    spend(c, 5);
  }

  @Test
  void aClearSparesLaterWindows() {
    spend(b, 5);
    advance(1);
    a.budget().clear();
    advance(1);
    spend(c, 5);
    a.sendTo(b, c);
    assertThat(b.call("laptop")).isZero();
    assertThat(c.call("laptop")).isPositive();
  }

  @Test
  void anUnlockFreesOneKeyEverywhereAndVoidsOnlyItsCallsOnTheWay() {
    spend(a, 5);
    a.sendTo(b);
    spend(c, 5);
    for (int i = 0; i < 5; i++) {
      c.call("phone");
    }
    advance(1);

    assertThat(b.budget().unlock("laptop")).isOne();
    b.sendTo(a);
    c.sendTo(a);

    advance(1);
    spend(a, 5);
    assertThat(a.call("phone")).isPositive();
    a.sendTo(b);
    assertThat(b.call("laptop")).isPositive();
  }

  @Test
  void replicasThatAllWantMoreShareOneBucketsPace() {
    String steady = "{ kind: 'budget', maxCalls: 5, windowMs: 5000, refill: 'steady', per: [] }";
    Replica left = replica("left", "enforce", steady);
    Replica right = replica("right", "enforce", steady);
    int admitted = 0;
    for (int second = 0; second < 100; second++) {
      for (int call = 0; call < 2; call++) {
        admitted += (left.call("") == 0 ? 1 : 0) + (right.call("") == 0 ? 1 : 0);
      }
      left.sendTo(right);
      right.sendTo(left);
      advance(1);
    }
    assertThat(admitted).isBetween(100, 110);
  }

  @Test
  void aTotalCountsNoCallTwiceAndMakesUpForThoseThatWereMissed() {
    spend(a, 3);
    a.sendTo(b);
    spend(a, 1);
    a.sendTo(b);
    a.sendTo(b, c);
    b.receive(a.state());
    for (Replica replica : List.of(b, c)) {
      spend(replica, 1);
      assertThat(replica.call("laptop")).isEqualTo(seconds(60));
    }
  }

  @Test
  void aWindowThatANewcomerOpenedBeforeCatchingUpEndsWithTheOthers() {
    spend(a, 5);
    advance(50);
    spend(b, 1);
    b.receive(a.state());
    assertThat(b.call("laptop")).isEqualTo(seconds(10));
  }

  @Test
  void aTotalOfTheLastWindowDoesNotSpendTheNext() {
    spend(a, 5);
    var state = a.state();
    advance(60);
    spend(b, 1);
    b.receive(state);
    spend(b, 4);
  }

  @Test
  void aBucketThatHasLongBeenDrainedIsAsEmptyForANewcomer() {
    String steady = "{ kind: 'budget', maxCalls: 5, windowMs: 50000, refill: 'steady', per: [] }";
    Replica old = replica("old", "enforce", steady);
    List<Replica.Sent> history = new ArrayList<>();
    spend(old, 4);
    for (int i = 0; i < 20; i++) {
      advance(10);
      spend(old, 1);
      history.add(old.take());
      history.add(old.take());
    }
    Replica fresh = replica("fresh", "enforce", steady);
    history.forEach(fresh::receive);
    for (Replica replica : List.of(old, fresh)) {
      spend(replica, 1);
      assertThat(replica.call("")).isEqualTo(seconds(10));
    }
  }

  @Test
  void aBudgetPerInstanceStaysLocal() {
    Replica own =
        replica(
            "own", "enforce", "{ kind: 'budget', maxCalls: 5, windowMs: 9, per: ['instance'] }");
    spend(own, 5);
    assertThat(own.outbox.size()).isZero();
  }

  @Test
  void aLimitOfAnotherKindIgnoresTheEvent() {
    Replica other = replica("other", "enforce", "{ kind: 'lockout' }");
    spend(a, 1);
    a.sendTo(other);
    assertThat(other.limits.all().get(1).status().entries()).isZero();
  }

  @Test
  void countingACallAllocatesNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Journal journal = a.shared.get(1);
    int calls = 100_000;
    journal.spent(a.budget(), 0, 1);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < calls; i++) {
      journal.spent(a.budget(), i & 255, 1);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(calls);
    assertThat(a.outbox.size()).isEqualTo(256);
  }

  private static void spend(Replica replica, int calls) {
    for (int i = 0; i < calls; i++) {
      assertThat(replica.call("laptop")).isZero();
    }
  }
}
