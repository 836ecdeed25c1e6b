package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.caller.HeaderReader;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OneTimeCodeTest extends GuardedLogins {
  @Test
  void anAccountGetsTenWrongCodesFromEverywhereWhileItsPasswordStillWorks() {
    signIn(A, "alice");

    assertThat(count(250, i -> send(bot(i), i % 2 == 0 ? "alice" : "Álice", WRONG) == 0))
        .isEqualTo(10);
    assertThat(signIn(A, "alice") + signIn(B, "alice")).isZero();
    assertThat(send(A, "alice", RIGHT))
        .as("no place is familiar to a code")
        .isEqualTo(300 * SECOND);
    assertThat(auth.admin().waitsOf("ALICE"))
        .extracting(Wait::counter, Wait::account)
        .containsExactly(tuple(Counter.CODE, "alice"));
    assertThat(host.log).singleElement().asString().contains("event=code-wait");
    assertThat(auth.admin().unlockAccount("alice")).isTrue();
    assertThat(send(A, "alice", RIGHT)).isZero();
  }

  @Test
  void itGetsNoMoreInParallelThoughAllAreTheSameCode() {
    assertThat(allAtOnce(250, i -> code(bot(i % 50), "alice"), WRONG)).isEqualTo(10);
  }

  @Test
  void aStolenPasswordBuysNoCodes() {
    assertThat(count(50, i -> signIn(B, "alice") + send(B, "alice", WRONG) == 0)).isEqualTo(10);
    assertThat(auth.waits()).extracting(Wait::counter).contains(Counter.BURST);
  }

  @Test
  void oneAddressCannotTryACodeAtEveryAccount() {
    assertThat(count(50, i -> send(B, "user" + i, WRONG) == 0)).isEqualTo(6);
  }

  @Test
  void anOwnerWhoMistypesEveryCodeOnceIsNeverRefused() {
    for (int login = 0; login < 100; login++) {
      assertThat(send(A, "alice", WRONG) + send(A, "alice", RIGHT)).isZero();
      host.pass(2 * HOUR_MS);
    }
  }

  @Test
  void aRightCodeLetsTheOwnerInAtALockedPlaceAndAtANewOne() {
    signIn(A, "alice");
    guess(i -> A, i -> "alice", 10);
    guess(GuardedLogins::bot, i -> "alice", 100);
    assertThat(List.of(signIn(A, "alice"), signIn(B, "alice"))).doesNotContain(0L);

    send(A, "alice", RIGHT);
    send(B, "alice", RIGHT);

    assertThat(List.of(signIn(A, "alice"), signIn(B, "alice"))).containsOnly(0L);
  }

  @Test
  void itDoesTheSameForItsBrowser() {
    signIn(A, "alice", "laptop");
    count(10, i -> login(A, "alice", "typo" + i, "laptop") == 0);
    assertThat(signIn(A, "alice", "laptop")).isPositive();

    for (String browser : List.of("laptop", "phone")) {
      Attempt reset = code(A, "alice");
      reset.comesFrom(new Browser(browser, false));
      Host.finish(auth, reset, RIGHT);
    }
    close("alice");

    assertThat(signIn(B, "alice", "laptop") + signIn("192.0.2.1", "alice", "phone")).isZero();
  }

  @Test
  void spellingsOfANumberShareTheirCodes() {
    assertThat(count(50, i -> send(bot(i), "0".repeat(i) + "42", WRONG) == 0)).isEqualTo(10);
    assertThat(List.of(send(A, "+42", RIGHT), send(A, "42", RIGHT))).doesNotContain(0L);
    assertThat(send(A, "420", RIGHT)).isZero();
  }

  @Test
  void wrongPasswordsUseUpNoCodes() {
    signIn(A, "alice");
    guess(GuardedLogins::bot, i -> "alice", 100);

    assertThat(send(A, "alice", RIGHT)).isZero();
  }

  @Test
  void shadowModeOnlyPredictsItAndAnotherReplicaHearsOfIt() {
    Host other = new Host("");
    auth.lockout.setListener(other.auth()::apply);
    host.reload("mode: 'shadow'");
    IntStream.range(0, 25).forEach(i -> send(bot(i), "alice", WRONG));

    assertThat(auth.figures().wouldRefuse()).containsEntry("code", 15L);
    assertThat(other.auth().admin().waitsOf("alice"))
        .extracting(Wait::counter)
        .containsExactly(Counter.CODE);
  }

  private long send(String address, String account, Verdict verdict) {
    return Host.finish(auth, code(address, account), verdict);
  }

  private Attempt code(String address, String account) {
    Attempt attempt = auth.newAttempt();
    GateOptions options = new GateOptions(true, true, true, true, true, false);
    auth.identify(attempt, options, address, HeaderReader.NONE, null);
    auth.describe(attempt, account, "123456");
    return attempt;
  }
}
