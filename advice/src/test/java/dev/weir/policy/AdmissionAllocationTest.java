package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.weir.caller.Caller;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.ManualClock;
import dev.weir.limit.lockout.Verdict;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionAllocationTest {
  private static final int CALLS = 5000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Host host = new Host("");
  private final LockoutLimit auth = host.auth();
  private final Attempt attempt = auth.newAttempt();
  private GateOptions terms = Host.PLAIN;

  @ParameterizedTest
  @ValueSource(strings = {Host.A, Host.LOCAL, "2001:db8::1"})
  void anAdmittedLoginAllocatesNothing(String peer) {
    Host.fail(auth, Host.B, 10);

    assertThat(leastBytes(() -> login(peer, Verdict.RIGHT))).isZero();
    assertThat(auth.status().refused()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"controlPlane", "acpSessions"})
  void anAdmittedCallAllocatesNothingEvenWhenItOpensAWindow(String name) {
    BudgetLimit budget = host.budget(name);
    Caller caller = new Caller();

    long bytes =
        leastBytes(
            () -> {
              host.clock.advance(3 * ManualClock.SECOND);
              budget.keys().identify(caller, Host.A, HeaderReader.NONE, null);
              budget.spend(
                  budget
                      .keys()
                      .key(caller, "config.patch", "laptop", host, null, HeaderReader.NONE, null),
                  null);
            });

    assertThat(bytes).isZero();
    assertThat(budget.status().refused()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {Host.A, Host.LOCAL, "2001:db8::1"})
  void norDoesAGuardedOne(String peer) {
    terms = Host.GUARDED;
    login(Host.B, Verdict.WRONG);

    assertThat(leastBytes(() -> login(peer, Verdict.RIGHT))).isZero();
    assertThat(auth.figures().familiarAccounts()).isOne();
  }

  @Test
  void theMeasureSeesTheLogThatTwoFailuresNeed() {
    long bytes =
        leastBytes(
            () -> {
              login(Host.A, Verdict.WRONG);
              login(Host.A, Verdict.WRONG);
              login(Host.A, Verdict.RIGHT);
            });

    assertThat(bytes).isGreaterThan(CALLS);
  }

  private void login(String peer, Verdict verdict) {
    auth.identify(attempt, terms, peer, HeaderReader.NONE, null);
    auth.describe(attempt, "admin", terms.hasCredential() ? "secret" : null);
    Host.finish(auth, attempt, verdict);
  }

  /** The first rounds also pay for linking and compiling. */
  private static long leastBytes(Runnable call) {
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 10 && least > 0; round++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < CALLS; i++) {
        call.run();
      }
      least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
