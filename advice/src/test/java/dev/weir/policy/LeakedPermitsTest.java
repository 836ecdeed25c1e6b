package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.lockout.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However an attempt ends, its permit comes back at once, and not only when its lease runs out. */
class LeakedPermitsTest extends GuardedLogins {
  @Test
  void anOpenAttemptHasAPermitOut() {
    begun(attemptAt("alice"));

    assertThat(hadPermitOut()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void anAttemptInsideAnotherLeavesNoPermitOut(Verdict ofInner) {
    for (Verdict ofOuter : Verdict.values()) {
      Attempt outer = begun(attemptAt("alice"));
      Attempt inner = attemptAt("bob");
      assertThat(outer.join(inner)).isFalse();

      Host.end(auth, begun(inner), ofInner);
      Host.end(auth, outer, ofOuter);

      assertThat(hadPermitOut()).as("after %s outside", ofOuter).isFalse();
    }
  }

  @Test
  void aReleasedAttemptHasNoPermitOutWhileItAwaitsItsVerdict() {
    Attempt attempt = begun(attemptAt("alice"));

    attempt.release();

    assertThat(attempt.isOpen()).isTrue();
    assertThat(hadPermitOut()).isFalse();
  }

  private Attempt attemptAt(String account) {
    return Host.guarded(auth, A, account, "secret", /* endsLater= */ true);
  }

  private Attempt begun(Attempt attempt) {
    assertThat(Host.begin(auth, attempt)).isZero();
    return attempt;
  }

  /** An unlock tells whether it took a permit back. No test here fails often enough for a wait. */
  private boolean hadPermitOut() {
    return auth.admin().unlock(CallerId.parse(A));
  }
}
