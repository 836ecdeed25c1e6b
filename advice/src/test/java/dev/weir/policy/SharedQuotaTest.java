package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What a cluster or a state file hears of a quota, and what is made of that. */
class SharedQuotaTest extends Requests {
  private static final String DAILY =
      "kind: 'budget', routes: ['/**'], window: 'day', maxCalls: 10, cost: 'status'";

  private final RecordingJournal journal = new RecordingJournal();

  @Test
  void aCostIsToldOnceItIsKnownAndACostOfNothingIsNot() {
    share();
    Admission costly = request(A, null);
    assertThat(journal.changes).isEmpty();

    costly.settle(limit -> 4);
    request(A, null).settle(limit -> 0);

    assertThat(journal.changes).map(Change::amount).containsExactly(4L);
  }

  @Test
  void whatWasSpentYesterdayNoLongerFits() {
    host.clock.setWall("2027-01-01T12:00Z");
    share();
    request(A, null).settle(limit -> 4);
    Change spent = journal.changes.get(0);

    host.pass(Duration.ofHours(11).toMillis());
    assertThat(limit("a").apply(spent)).isTrue();
    host.pass(Duration.ofHours(2).toMillis());
    assertThat(limit("a").apply(spent)).isFalse();
  }

  @Test
  void aLimitThatAReloadTakesOutClearsNoOtherReplicasCounts() {
    share();
    request(A, null).settle(limit -> 4);

    host.reload("");
    host.pass(0);

    assertThat(journal.changes).map(Change::kind).containsExactly(Change.Kind.SPEND);
  }

  @Test
  void aStoredSecretMakesTheSameKeysWhetherItComesBeforeALimitOrAfter() {
    share();
    host.limits.adoptSecret(42);
    request(A, null).settle(limit -> 4);
    Host other = new Host("");
    other.limits.adoptSecret(42);
    other.reload("limits: { a: { " + DAILY + " } }", "");

    journal.changes.forEach(other.limit("a")::apply);

    assertThat(other.write("a", A, 10)).isEqualTo(6);
  }

  @Test
  void slotsAreNoPartOfWhatIsShared() {
    configure(AT_ONCE + 1);
    request(A, null);

    assertThat(limit("a").stateAsChanges(0)).isNull();
  }

  private void share() {
    configure(DAILY);
    limit("a").share(journal);
  }
}
