package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Lockout.BUSY;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.caller.HeaderReader;
import dev.weir.limit.Crowd;
import dev.weir.limit.lockout.Lockout;
import dev.weir.limit.lockout.Verdict;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Guarded attempts that overlap, wait, or never end. */
class GuardPermitsTest extends GuardedLogins {
  @ParameterizedTest
  @CsvSource({"1000, 1, 10", "1, 1, 10", "1, 1000, 6"})
  void aThousandGuessesAtOnceAreCheckedNoMoreOftenThanInTurn(
      int addresses, int accounts, int checks) {
    Host.finish(auth, attempt(A, "user0", "right"), RIGHT);

    int checked =
        allAtOnce(
            1000,
            i -> attempt(GuardTest.bot(i % addresses), "user" + i % accounts, "p" + i),
            WRONG);

    assertThat(checked).isEqualTo(checks);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNewAddressGetsOneGuessAtAnAccountWhoseSuspectsMustWait(boolean hostSeesPassword) {
    for (int i = 0; i < 20; i++) {
      Host.finish(auth, attempt(GuardTest.bot(i % 10), "nobody", "p" + i), WRONG);
    }

    assertThat(allAtOnce(20, i -> attempt(A, "nobody", hostSeesPassword ? "q" + i : null), WRONG))
        .isOne();
  }

  @Test
  void norAreTheyFromRealThreads() throws Exception {
    Host.finish(auth, attempt(A, "admin", "right"), RIGHT);
    AtomicInteger checked = new AtomicInteger();

    new Crowd(
            100,
            thread -> {
              for (int i = 10 * thread; i < 10 * thread + 10; i++) {
                Attempt attempt = Host.guarded(auth, GuardTest.bot(i), "admin", "p" + i, false);
                if (Host.enter(auth, attempt) == 0) {
                  checked.incrementAndGet();
                  Thread.yield();
                  Host.end(auth, attempt, WRONG);
                }
              }
            })
        .join();

    assertThat(checked).hasValue(10);
  }

  @Test
  void aBusyClientSharesOnePermitEvenWhenOnlyOneIsLeft() {
    IntStream.range(0, 9).forEach(i -> Host.finish(auth, attempt(A, "other", "p" + i), WRONG));

    assertThat(IntStream.range(0, 1000)).allMatch(i -> begin(attempt(A, "app", "right")) == 0);
    assertThat(begin(attempt(A, "app", "another"))).isEqualTo(BUSY);
  }

  @Test
  void aThousandUsersOfOneAddressAllPassAndNextTimeNoneWaits() {
    assertThat(allAtOnce(1000, i -> attempt(A, "user" + i, "right"), RIGHT)).isEqualTo(1000);

    assertThat(IntStream.range(0, 1000)).allMatch(i -> begin(attempt(A, "user" + i, "right")) == 0);
  }

  @Test
  void tokensNeedNoPermitEarnNoStrikesAndClearNothing() {
    assertThat(IntStream.range(0, 150)).allMatch(i -> begin(token("valid" + i)) == 0);
    for (int i = 0; i < 50; i++) {
      host.pass(10_000);
      assertThat(Host.finish(auth, token("expired" + i), WRONG)).isZero();
    }
    host.pass(60_000);

    assertThat(
            IntStream.range(0, 30)
                .filter(i -> Host.finish(auth, token("t" + i), i % 2 == 0 ? WRONG : RIGHT) == 0))
        .hasSize(19);
  }

  @Test
  void aThreadThatMustNotWaitIsRefusedForASecondAndNotCounted() {
    IntStream.range(0, 6).forEach(i -> begin(attempt(A, "user" + i, "p")));

    assertThat(auth.begin(attempt(A, "one more", "p"), false)).isEqualTo(SECOND);
    assertThat(auth.figures().refused()).containsEntry("busy", 1L);
    assertThat(auth.isDrained()).isTrue();
  }

  @Test
  void shadowModePredictsWaits() {
    host.reload("mode: 'shadow'");

    assertThat(IntStream.range(0, 50)).allMatch(i -> begin(attempt(A, "user" + i, "p")) == 0);
    assertThat(auth.figures().wouldWait()).isEqualTo(44);
  }

  @ParameterizedTest
  @CsvSource({"true, 1000", "false, 5000"})
  void clientsThatHaveGoneGiveTheirPermitsBackSoon(boolean cancelled, long millis) {
    for (int round = 0; round < 5; round++) {
      List<Attempt> gone = IntStream.range(0, 6).mapToObj(i -> attempt(A, "u" + i, "p")).toList();
      assertThat(gone).allMatch(attempt -> begin(attempt) == 0);
      gone.stream().filter(attempt -> cancelled).forEach(Attempt::cancel);
      host.pass(millis - 1);
      assertThat(begin(attempt(A, "next", "right"))).isEqualTo(BUSY);
      host.pass(1);
    }

    assertThat(auth.admin().explain(CallerId.parse(A), "next").left()).isEqualTo(6);
  }

  @Test
  void hangingUpBuysOneGuessAtAnAccountAndNoMore() {
    int checked = 0;
    for (int i = 0; i < 100; i++) {
      Attempt attempt = attempt(A, "admin", "p" + i);
      checked += begin(attempt) == 0 ? 1 : 0;
      attempt.cancel();
      host.pass(1000);
    }

    assertThat(checked).isEqualTo(11);
  }

  @ParameterizedTest
  @CsvSource({"true, 36", "false, 40"})
  void hangingUpOnEverNewAccountsOrWithoutACredentialIsBoundedToo(boolean guarded, int checks) {
    int checked = 0;
    for (int i = 0; i < 1000; i++) {
      Attempt attempt = guarded ? attempt(A, "user" + i, "p") : Host.identify(auth, A, true, true);
      checked += begin(attempt) == 0 ? 1 : 0;
      attempt.cancel();
      host.pass(50);
    }

    assertThat(checked).isEqualTo(checks);
    assertThat(auth.waits()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, 10", "WRONG, 9"})
  void theSlowSecondStoreOfAChainHasTheLastWord(Verdict verdict, int left) {
    Attempt chain = Host.identify(auth, A, true, true);
    auth.describe(chain, "alice", null);
    begin(chain);
    chain.join(Host.identify(auth, A, true, true));
    Host.end(auth, chain, WRONG);
    host.pass(5000);

    Host.end(auth, chain, verdict);

    assertThat(Host.fail(auth, A, 20)).isEqualTo(left);
  }

  @Test
  void aLateVerdictCountsOnce() {
    List<Attempt> slow = IntStream.range(0, 5).mapToObj(i -> attempt(A, "admin", "p" + i)).toList();
    slow.forEach(this::begin);
    host.pass(5000);

    slow.forEach(attempt -> Host.end(auth, attempt, WRONG));

    assertThat(Host.fail(auth, A, 20)).isEqualTo(5);
  }

  @Test
  void tooManyAttemptsThatNeverEndLoseTheirPermitsOldestFirst() {
    host.reload("gateway: { auth: { rateLimit: { maxAttempts: 1 } } }");
    begin(Host.identify(auth, A, true, true));
    IntStream.range(0, 8192).forEach(i -> begin(Host.identify(auth, GuardTest.bot(i), true, true)));
    assertThat(Host.attempt(auth, A, RIGHT, null)).isEqualTo(BUSY);

    begin(Host.identify(auth, Host.B, true, true));

    assertThat(Host.attempt(auth, A, RIGHT, null)).isZero();
    assertThat(Host.attempt(auth, GuardTest.bot(0), RIGHT, null)).isEqualTo(BUSY);
  }

  @Test
  void unlockFreesPermitsToo() {
    IntStream.range(0, 6).forEach(i -> begin(attempt(A, "user" + i, "p")));

    assertThat(auth.admin().unlock(CallerId.parse(A))).isTrue();

    assertThat(begin(attempt(A, "next", "right"))).isZero();
  }

  private long begin(Attempt attempt) {
    return Host.begin(auth, attempt);
  }

  private Attempt attempt(String address, String account, String password) {
    return Host.guarded(auth, address, account, password, true);
  }

  private Attempt token(String token) {
    Attempt attempt = auth.newAttempt();
    auth.identify(
        attempt,
        new GateOptions(true, false, false, true, true, false),
        A,
        HeaderReader.NONE,
        null);
    auth.describe(attempt, null, token);
    return attempt;
  }

  @Test
  void aLoginThatCanBeNeitherBlockedNorPostponedIsRefusedForASecond() {
    IntStream.range(0, 6).forEach(i -> begin(attempt(A, "user" + i, "p")));
    Attempt next = attempt(A, "next", "right");
    assertThat(begin(next)).isEqualTo(BUSY);

    assertThat(auth.refuseBusy(next)).isEqualTo(Lockout.BUSY_WAIT_NANOS);

    assertThat(auth.admin().refusalsOf("next"))
        .extracting(RecentLogins.Refused::rule)
        .containsExactly("busy");
  }

  @Test
  void shadowModeCountsALoginThatOnlyWouldHaveWaitedAndNoneThatWouldBeLockedOut() {
    host.reload("mode: 'shadow'");
    IntStream.range(0, 10).forEach(i -> begin(Host.identify(auth, A, true, true)));
    Attempt crowdedOut = Host.identify(auth, A, true, true);
    auth.begin(crowdedOut, false);
    Host.end(auth, crowdedOut, WRONG);
    assertThat(auth.status().entries()).isOne();
    Host.fail(auth, Host.B, 10);

    assertThat(Host.finish(auth, attempt(Host.B, "alice", "right"), RIGHT)).isZero();

    assertThat(auth.figures().familiarAccounts()).isZero();
  }
}
