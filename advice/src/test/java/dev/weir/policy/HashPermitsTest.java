package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.HashChecks.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The permits that password checks take, keep and wait for. */
class HashPermitsTest extends CheckedPasswords {
  @Test
  void onlyTheLatestFailureOfASearchKeepsItsPermit() {
    List<Check> parallel =
        IntStream.range(0, 3).mapToObj(i -> begin(request, A, "hash" + i, "key")).toList();

    parallel.forEach(check -> check.end().accept(WRONG));

    assertThat(takeAllPermits()).hasSize(9);
  }

  @Test
  void aFailureGivesItsPermitBackOnceTheNextCheckHasBegun() {
    check(request, A, "first", "key", WRONG);
    check(request, A, "second", "key", NEUTRAL);

    assertThat(auth.openAttempts().isEmpty()).isTrue();
    assertThat(takeAllPermits()).hasSize(10);
  }

  @Test
  void aCheckThatMayBlockGetsThePermitThatComesFree() {
    Attempt other = takeAllPermits().get(0);

    Check check = begin(request, A, "hash", "right", () -> endWhileWaiting(other));

    assertThat(check.refusal()).isNull();
  }

  @Test
  void aCheckThatMayNotBlockIsRefusedForASecondAndTheRestOfItsBatchDoesNotWait() {
    Attempt other = takeAllPermits().get(0);

    Check first = begin(request, A, "hash", "one", () -> false);
    Check second = begin(request, A, "hash", "two", () -> endWhileWaiting(other));

    assertThat(List.of(first, second))
        .map(check -> check.refusal().retryAfterMs())
        .containsExactly(1000L, 1000L);
    assertThat(failuresOf(A)).isZero();
  }

  /** Stands in for the question whether a check may block, which comes once it has no permit. */
  private boolean endWhileWaiting(Attempt other) {
    Host.end(auth, other, NEUTRAL);
    return true;
  }

  private List<Attempt> takeAllPermits() {
    List<Attempt> admitted = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      Attempt attempt = Host.identify(auth, A, false, true);
      if (auth.begin(attempt, false) == 0) {
        admitted.add(attempt);
      }
    }
    return admitted;
  }
}
