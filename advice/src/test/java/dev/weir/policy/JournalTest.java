package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.Change;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What one process's limits tell a journal, and what another's make of it. */
class JournalTest implements Journal {
  private static final String WRITES = "controlPlane";

  private final Host here = new Host("");
  private final Host there = new Host("");
  private final List<Change> changes = new ArrayList<>();

  @BeforeEach
  void share() {
    here.limits.all().forEach(limit -> limit.share(this));
  }

  @Override
  public void record(Limit limit, Change change) {
    changes.add(change);
  }

  @Override
  public void spent(BudgetLimit limit, long key, int calls) {
    changes.add(limit.spending(key, 1));
  }

  @Test
  void failuresResetsAndLockoutsCarryOver() {
    Host.attempt(there.auth(), A, Verdict.WRONG, "admin");
    Host.attempt(here.auth(), A, Verdict.WRONG, "admin");
    Host.attempt(here.auth(), A, Verdict.RIGHT, "admin");
    Host.fail(here.auth(), A, 4);
    Host.fail(here.auth(), B, 10);

    assertThat(changes).allMatch(there.auth()::apply).noneMatch(there.limit(WRITES)::apply);

    assertThat(Host.fail(there.auth(), A, 10)).isEqualTo(6);
    assertThat(
            IntStream.range(0, 64)
                .boxed()
                .flatMap(part -> here.auth().stateAsChanges(part).stream()))
        .containsExactly(changes.get(changes.size() - 1));
  }

  @Test
  void admittedCallsCarryOverAndTheirWindowsEndTogether() {
    here.write(WRITES, A, 20);
    here.write(WRITES, B, 35);
    there.pass(10_000);

    assertThat(changes)
        .hasSize(50)
        .allMatch(there.limit(WRITES)::apply)
        .noneMatch(there.auth()::apply)
        .noneMatch(there.limit("acpSessions")::apply)
        .noneMatch(there.limit("restart")::apply);

    assertThat(there.write(WRITES, A, 30)).isEqualTo(10);
    assertThat(there.spend(WRITES, B, "op", null, null)).isEqualTo(50 * SECOND);
  }

  @Test
  void callsOfAWindowThatHasEndedAreDropped() {
    here.write(WRITES, A, 5);
    there.pass(60_000);

    changes.forEach(there.limit(WRITES)::apply);

    assertThat(there.limit(WRITES).status().entries()).isZero();
  }

  @Test
  void callsFromElsewhereRespectTheCapAndReplaceAnEndedWindow() {
    there.reload("limits: { controlPlane: { maxEntries: 1 } }");
    there.write(WRITES, A, 30);
    here.clock.advance(60 * SECOND);
    there.clock.advance(60 * SECOND);
    here.write(WRITES, A, 1);
    there.limit(WRITES).apply(changes.get(0));
    assertThat(there.write(WRITES, A, 30)).isEqualTo(29);

    here.write(WRITES, B, 1);
    there.limit(WRITES).apply(changes.get(1));
    assertThat(there.limit(WRITES).status().entries()).isOne();
  }

  @Test
  void clearingSparesWindowsThatOpenedLater() {
    there.write(WRITES, A, 30);
    here.limit(WRITES).clear();
    there.pass(1);
    there.write(WRITES, B, 30);

    changes.forEach(there.limit(WRITES)::apply);

    assertThat(List.of(there.write(WRITES, A, 1), there.write(WRITES, B, 1)))
        .containsExactly(1L, 0L);
  }

  @Test
  void aBudgetPerInstanceStaysInItsProcess() {
    here.write("acpSessions", A, 1);
    here.limit("acpSessions").clear();

    assertThat(changes).isEmpty();
  }

  @Test
  void unlockingAKeyFreesItEverywhere() {
    there.write(WRITES, A, 30);
    here.write(WRITES, A, 1);

    here.budget(WRITES).free(changes.remove(0).label());
    changes.forEach(there.limit(WRITES)::apply);

    assertThat(there.write(WRITES, A, 1)).isOne();
  }
}
