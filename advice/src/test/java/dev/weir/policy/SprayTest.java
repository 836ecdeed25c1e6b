package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Passwords that are tried at many accounts, and the accounts that they open. */
class SprayTest extends GuardedLogins {
  @BeforeEach
  void signInAtHome() {
    IntStream.range(0, 200).forEach(i -> signIn(A, "user" + i));
  }

  @Test
  void aPasswordGetsTenTriesFromRentedAddressesAndItsOwnersStayAtHome() {
    assertThat(spray("Winter1")).isEqualTo(10);

    assertThat(login(B, "user199", "Winter1", RIGHT)).isEqualTo(300 * SECOND);
    assertThat(login(B, "never seen", "Winter1", RIGHT)).isEqualTo(300 * SECOND);
    assertThat(login(A, "user199", "Winter1", RIGHT)).isZero();
    assertThat(login(B, "user199", "a new password", RIGHT)).isZero();
    assertThat(host.log)
        .singleElement()
        .asString()
        .endsWith("event=password-wait key=password seconds=300");
    assertThat(auth.admin().refusalsOf("User199"))
        .extracting(RecentLogins.Refused::rule)
        .containsOnly("password");
  }

  @Test
  void onceItHasAStrikeItGetsNoMoreInParallel() {
    login(B, "user0", "Winter1");

    assertThat(
            allAtOnce(
                200,
                i -> Host.guarded(auth, bot(i), "user" + (1 + i % 199), "Winter1", true),
                WRONG))
        .isEqualTo(9);
  }

  @Test
  void untilThenThoseWhoShareItDoNotQueue() {
    assertThat(allAtOnce(200, i -> Host.guarded(auth, bot(i), "user" + i, "Start1", true), RIGHT))
        .isEqualTo(200);
    assertThat(auth.figures().waited()).isZero();
  }

  @Test
  void noOneBarsAPasswordBySendingItToTheirOwnAccount() {
    assertThat(count(10, i -> login(bot(i), i % 2 == 0 ? "user0" : "USER0", "Welcome1") == 0))
        .isEqualTo(10);

    assertThat(count(50, i -> login(bot(100 + i), "new" + i, "Welcome1", RIGHT) == 0))
        .isEqualTo(50);
  }

  @Test
  void itsWaitGrowsToTwoHoursAndEndsWithAnUnlockOfAll() {
    spray("Winter1");
    List<Long> minutes = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      long wait = login(B, "user0", "Winter1", RIGHT) / SECOND;
      minutes.add(wait / 60);
      host.pass(1000 * wait);
      login(bot(1000 + i), "user" + (100 + i), "Winter1");
    }
    auth.clear();

    assertThat(minutes).containsExactly(5L, 20L, 80L, 80L);
    assertThat(login(B, "user0", "Winter1", RIGHT)).isZero();
  }

  @Test
  void junkNamesCannotBarAPassword() {
    assertThat(count(200, i -> login(bot(i), "junk" + i, "Winter1") == 0)).isEqualTo(200);
  }

  @Test
  void aSchoolWhosePupilsShareAnInitialPasswordIsServedAtOnceAndAtHomeToo() {
    assertThat(allAtOnce(300, i -> Host.guarded(auth, B, "pupil" + i, "Start1", true), RIGHT))
        .isEqualTo(300);
    assertThat(allAtOnce(300, i -> Host.guarded(auth, bot(i), "pupil" + i, "Start1", true), RIGHT))
        .isEqualTo(300);
  }

  @Test
  void shadowModeOnlyPredictsIt() {
    host.reload("mode: 'shadow'");

    assertThat(spray("Winter1")).isEqualTo(200);
    assertThat(auth.figures().wouldRefuse()).containsEntry("password", 190L);
  }

  @Test
  void nothingOfAPasswordIsPublishedOrListed() {
    List<Change> changes = new ArrayList<>();
    auth.lockout.setListener(changes::add);
    spray("Winter1");
    IntStream.range(0, 64).forEach(part -> changes.addAll(auth.stateAsChanges(part)));

    assertThat(changes).isNotEmpty().noneMatch(change -> change.counter() == Counter.PASSWORD);
    assertThat(auth.waits()).extracting(Wait::caller).containsExactly(CallerId.UNKNOWN);
  }

  @Test
  void aFloodOfOtherPasswordsEndsNoWaitAndStaysUnderTheCap() {
    spray("Winter1");
    host.reload("limits: { auth: { maxEntries: 640 } }");
    guess(i -> bot(1000 + i), i -> "user" + i % 200, 5000);
    host.pass(0);

    assertThat(auth.status().entries()).isLessThanOrEqualTo(640 + 64);
    assertThat(login(B, "never seen", "Winter1", RIGHT)).isPositive();
  }

  @Test
  void aRightLoginFromAnAddressThatFailedAtTwoOtherAccountsIsServedAndNamed() {
    guess(i -> B, i -> "user" + i, 2);

    assertThat(signIn(B, "user7")).isZero();
    signIn(B, "user7");
    assertThat(host.limits.watchlist().suspectLogins())
        .extracting(SuspectLogin::account, SuspectLogin::caller)
        .containsExactly(tuple("user7", CallerId.parse(B)));
    assertThat(auth.figures().suspectLogins()).isOne();
    assertThat(host.log)
        .singleElement()
        .asString()
        .endsWith("event=suspect-login caller=" + B + " account=user7");
  }

  @Test
  void typosOfOnesOwnNameAndAnOfficesMistakesAreNotSuspect() {
    guess(i -> B, i -> i == 0 ? "usre1" : "user1", 3);
    signIn(B, "user1");
    guess(i -> A, i -> "mistyped" + i, 10);
    signIn(A, "newcomer");

    assertThat(host.limits.watchlist().suspectLogins()).isEmpty();
  }

  @Test
  void forgettingAnAccountEndsThePlacesOfAllItsSpellings() {
    signIn(B, "User7");

    assertThat(auth.admin().forget("USER7")).isEqualTo(2);
    assertThat(auth.admin().explain(CallerId.parse(A), "user7").familiar()).isFalse();
    assertThat(auth.admin().explain(CallerId.parse(B), "User7").familiar()).isFalse();
    assertThat(auth.admin().explain(CallerId.parse(A), "user8").familiar()).isTrue();
    assertThat(auth.figures().familiarAccounts()).isEqualTo(199);
  }

  @Test
  void verdictsAreCountedByPlace() {
    IntStream.range(0, 3).forEach(i -> signIn(A, "user0"));
    login(A, "user0", "typo");
    guess(i -> B, i -> "user0", 2);

    assertThat(
            List.of(
                auth.figures().strangersVerdicts().get("right"),
                auth.figures().familiarVerdicts().get("right")))
        .containsExactly(200L, 3L);
    assertThat(
            List.of(
                auth.figures().strangersVerdicts().get("wrong"),
                auth.figures().familiarVerdicts().get("wrong")))
        .containsExactly(2L, 1L);
    assertThat(auth.status().admitted()).isEqualTo(206);
  }

  private long spray(String password) {
    return count(200, i -> login(bot(i), "user" + i, password) == 0);
  }
}
