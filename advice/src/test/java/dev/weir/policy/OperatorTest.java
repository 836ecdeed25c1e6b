package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Standing;
import dev.weir.limit.lockout.Wait;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator learns about a user who cannot sign in, and what frees that user. */
class OperatorTest extends GuardedLogins {
  @Test
  void anExplanationCountsDownAndThenNamesEachWaitAndChangesNothing() {
    signIn(B, "alice");
    assertThat(explain(A, "alice")).isEqualTo(new Standing(false, List.of(), 6));
    guess(GuardedLogins::bot, i -> "alice", 8);
    assertThat(explain(A, "alice").left()).isEqualTo(2);
    guess(i -> bot(8 + i), i -> "alice", 2);
    host.pass(1000);

    for (int twice = 0; twice < 2; twice++) {
      assertThat(explain(A, "alice").left()).isZero();
      assertThat(explain(A, "alice").waits())
          .extracting(Wait::counter, Wait::account, Wait::remainingNanos)
          .containsExactly(tuple(Counter.ACCOUNT_NEW, "alice", 299 * SECOND));
    }
    assertThat(explain(B, "alice")).isEqualTo(new Standing(true, List.of(), 10));
    assertThat(auth.figures().waitingAccounts()).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOldPasswordsWaitIsShownOnlyToWhomItHoldsAndEndsWithAnUnlockOfTheAccount(boolean atHome) {
    if (atHome) {
      signIn(A, "alice");
    }
    assertThat(count(20, i -> login(A, "alice", "old") == 0)).isEqualTo(10);
    login(A, "alice", "typo");

    assertThat(explain(A, "alice").waits()).extracting(Wait::counter).containsOnly(Counter.REPEAT);
    assertThat(explain(A, null).waits()).hasSize(1);
    assertThat(explain("203.0.113.8", "alice").waits()).hasSize(atHome ? 1 : 0);
    assertThat(explain(A, "bob").waits()).isEmpty();
    assertThat(explain(B, "alice").waits()).isEmpty();
    assertThat(auth.waits()).extracting(Wait::caller).containsExactly(CallerId.parse(A));

    assertThat(auth.admin().unlockAccount("bob")).isFalse();
    assertThat(auth.admin().unlockAccount("alice")).isTrue();
    assertThat(login(A, "alice", "old")).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {A, "2001:db8::1"})
  void theOldPasswordOfANameWithCapitalsIsFreedToo(String phone) {
    count(10, i -> login(phone, "Alice", "old") == 0);

    assertThat(auth.admin().unlockAccount("Alice")).isTrue();
    assertThat(auth.admin().unlockAccount("Alice")).isFalse();
  }

  @Test
  void unlockingAnAccountEndsItsWaitsForNewAddressesAndForSuspects() {
    signIn(A, "alice");
    guess(i -> bot(i / 2), i -> "alice", 20);
    assertThat(auth.admin().waitsOf("ALICE"))
        .extracting(Wait::counter)
        .containsExactly(Counter.ACCOUNT_NEW, Counter.ACCOUNT_SUSPECT);

    assertThat(auth.admin().unlockAccount("ALICE")).isTrue();

    assertThat(auth.figures().waitingAccounts()).isZero();
    assertThat(guess(i -> bot(100 + i / 2), i -> "alice", 40)).isEqualTo(20);
  }

  @Test
  void anUnlockedAddressIsNoSuspect() {
    signIn(B, "alice");
    guess(GuardedLogins::bot, i -> "other" + i, 12);
    guess(GuardedLogins::bot, i -> "alice", 10);

    auth.admin().unlock(CallerId.parse(bot(10)));

    assertThat(signIn(bot(11), "alice")).isPositive();
    assertThat(signIn(bot(10), "alice")).isZero();
  }

  @Test
  void aBurstIsOneLineInTheLogThoughItUsesUpTheStrikesToo() {
    guess(i -> A, i -> "alice", 10);

    assertThat(auth.waits()).extracting(Wait::counter).containsExactly(Counter.BURST);
    assertThat(host.log).filteredOn(line -> line.contains("event=lockout")).hasSize(1);
  }

  @Test
  void aNameIsShownOnlyIfItHasSignedInAndNeverAtFullLength() {
    String name = "Bob".repeat(50);
    signIn(A, name);
    guess(i -> A, i -> name, 10);
    guess(GuardedLogins::bot, i -> "a password in the name field", 100);

    assertThat(auth.waits())
        .extracting(Wait::account)
        .containsExactlyInAnyOrder(name.substring(0, 100), null);
    assertThat(auth.figures().waitingAccounts()).isOne();
  }

  @Test
  void anAccountKeepsItsEightLatestRefusalsOneForEachRuleAndAddress() {
    signIn(A, "alice");
    guess(GuardedLogins::bot, i -> "alice", 20);
    guess(i -> A, i -> "alice", 15);

    assertThat(auth.admin().refusalsOf("Alice"))
        .extracting(it -> it.rule() + " " + it.caller())
        .hasSize(8)
        .startsWith("place " + A, "account-new " + bot(19))
        .endsWith("account-new " + bot(13));
  }

  @Test
  void junkNamesPushOutOnlyEachOthersRefusals() {
    signIn(B, "alice");
    Host.fail(auth, A, 10);
    login(A, "alice", "guess");

    guess(i -> A, i -> "junk" + i, 4000);

    assertThat(List.of("alice", "junk0", "junk2500"))
        .extracting(name -> auth.admin().refusalsOf(name).size())
        .containsExactly(1, 0, 1);
  }

  @Test
  void everyLoginIsInTheFiguresOnceHoweverLittleItTook() {
    IntStream.range(0, 3).forEach(i -> signIn(A, "alice"));
    IntStream.range(0, 4).forEach(i -> Host.attempt(auth, B, RIGHT, null));
    login(A, "alice", "outage", NEUTRAL);
    login(A, "alice", "typo");
    signIn(A, "alice");

    assertThat(auth.status().admitted()).isEqualTo(10);
    assertThat(auth.figures().familiarVerdicts())
        .isEqualTo(Map.of("right", 3L, "wrong", 1L, "neutral", 1L));
    assertThat(auth.figures().strangersVerdicts())
        .isEqualTo(Map.of("right", 5L, "wrong", 0L, "neutral", 0L));
  }

  @Test
  void allowLiftsALoginsLimitAndNotAWebhooks() {
    host.reload("allow: ['" + A + "']");

    assertThat(auth.isLifted(CallerId.parse(A))).isTrue();
    assertThat(auth.isLifted(CallerId.parse(B))).isFalse();
    assertThat(host.hooks().isLifted(CallerId.parse(A))).isFalse();
  }

  private Standing explain(String caller, String account) {
    return auth.admin().explain(CallerId.parse(caller), account);
  }
}
