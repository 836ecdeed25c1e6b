package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static dev.weir.policy.Host.LOCAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard's rules, each beside the innocent client that is nearest to it. */
class GuardTest extends GuardedLogins {
  @Test
  void aPhoneWithAnOldPasswordIsRefusedAndItsOfficeIsNot() {
    assertThat(IntStream.range(0, 30).filter(i -> login(A, "alice", "old") == 0)).hasSize(10);

    assertThat(List.of(signIn(A, "bob"), signIn(A, "alice"))).containsOnly(0L);
    assertThat(host.log).singleElement().asString().contains("event=repeat-wait");
  }

  @Test
  void onePasswordAtManyAccountsIsNoRepeat() {
    assertThat(IntStream.range(0, 30).filter(i -> login(A, "user" + i, "123456") == 0)).hasSize(6);
  }

  @Test
  void anEmptyNameWithAnEmptyPasswordIsNoAttempt() {
    Attempt attempt = Host.guarded(auth, A, "", "x", false);

    assertThat(auth.describe(attempt, "", new char[0])).isFalse();
    assertThat(auth.describe(attempt, "admin", "")).isTrue();
  }

  @Test
  void aPatientGuessersWaitsGrowFourfoldToTwelveHours() {
    guess(i -> A, i -> "user" + i, 5);
    List<Long> minutes = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      guess(n -> A, n -> "user0", 1);
      long seconds = signIn(A, "other") / SECOND;
      minutes.add(seconds / 60);
      host.pass(1000 * seconds);
    }

    assertThat(minutes).containsExactly(5L, 20L, 80L, 320L, 320L, 720L);
  }

  @Test
  void aBotnetIsStoppedWhileTheOwnerSignsInAtHome() {
    signIn(A, "admin");

    assertThat(guess(GuardTest::bot, i -> "admin", 1000)).isEqualTo(10);
    assertThat(guess(GuardTest::bot, i -> "admin", 1000)).isEqualTo(10);

    assertThat(signIn("203.0.113.200", "admin")).as("in the same /24").isZero();
    assertThat(auth.waits()).extracting(Wait::account).containsExactly("admin", "admin");
    assertThat(host.log).noneMatch(line -> line.contains("event=lockout"));
  }

  @Test
  void theWaitThatAnAccountGivesIsTrue() {
    signIn(A, "admin");
    guess(GuardTest::bot, i -> "admin", 10);
    assertThat(signIn(B, "admin")).isEqualTo(SECOND);
    assertThat(signIn(B, "admin")).isZero();

    host.pass(60_000);
    guess(GuardTest::bot, i -> "admin", 10);
    assertThat(signIn("192.0.2.1", "admin")).as("that of the suspects").isEqualTo(300 * SECOND);
    host.pass(300_000);
    assertThat(signIn("192.0.2.1", "admin")).isZero();
  }

  @Test
  void aNameThatIsTooLongIsRefusedAndCountsForNothing() {
    String padded = "admin" + " ".repeat(1020);

    assertThat(guess(i -> A, i -> i % 2 == 0 ? padded : "\ufdfa".repeat(690_000), 20)).isZero();
    assertThat(auth.figures().refused()).containsEntry("long-name", 20L);
    assertThat(signIn(A, "x".repeat(1024))).isZero();
    host.reload("mode: 'shadow'");
    assertThat(signIn(A, padded)).isZero();
  }

  @Test
  void anAmbiguousLoginIsAStrangersIsNoRepeatAndMakesNothingFamiliar() {
    signIn(A, "admin");
    assertThat(ambiguous(B, RIGHT)).isZero();
    assertThat(isFamiliar(B)).isFalse();

    assertThat(count(30, i -> ambiguous(A, WRONG) == 0)).isEqualTo(10);
    assertThat(auth.waits()).extracting(Wait::counter).containsExactly(Counter.BURST);
    assertThat(signIn(A, "admin")).isZero();
  }

  private long ambiguous(String address, Verdict verdict) {
    Attempt attempt = Host.guarded(auth, address, "admin", "same", false);
    attempt.markAmbiguous();
    return Host.finish(auth, attempt, verdict);
  }

  @Test
  void anIpv4Slash24CountsTogetherAndItsRightLoginsEarnItCredit() {
    assertThat(guess(i -> "198.18." + i % 3 + "." + i / 3, i -> "user" + i, 600)).isEqualTo(3 * 55);
    assertThat(host.log).anyMatch(line -> line.contains("event=lockout caller=198.18.1.0/24 "));
    assertThat(signIn("198.18.3.1", "user1")).isZero();
    assertThat(guess(i -> "10.0.0." + i, i -> "user" + i, 200)).as("private").isEqualTo(200);

    for (int i = 0; i < 1000; i++) {
      String carrier = "203.0.113." + i % 250;
      assertThat(i % 5 == 0 ? login(carrier, "typo" + i, "x") : signIn(carrier, "user" + i))
          .isZero();
    }
    assertThat(auth.admin().unlock(CallerId.parse("198.18.1.250"))).isTrue();
    assertThat(signIn("198.18.1.250", "new")).isZero();
  }

  @Test
  void aKnownBotnetUsesUpItsOwnAllowanceAndNotATravellers() {
    signIn(A, "admin");
    guess(GuardTest::bot, i -> "other" + i, 100);

    assertThat(guess(GuardTest::bot, i -> "admin", 100)).isEqualTo(10);
    assertThat(signIn(B, "admin")).isZero();
  }

  @Test
  void anAccountWithNoFamiliarPlaceGetsAHundredGuessesAndThenOneInFiveMinutes() {
    assertThat(guess(GuardTest::bot, i -> "hunter2", 1000)).isEqualTo(100);
    assertThat(auth.waits()).extracting(Wait::counter).containsExactly(Counter.ACCOUNT_NEW);
    assertThat(host.log + " " + auth.waits()).as("it may be a password").doesNotContain("hunter2");

    for (int minutes = 5; minutes <= 60; minutes += 5) {
      int first = 1000 * minutes;
      host.pass(300_000);
      assertThat(guess(i -> bot(first + i), i -> "hunter2", 10)).isOne();
    }
    host.pass(300_000);
    assertThat(signIn(B, "hunter2")).isZero();
  }

  @Test
  void norDoesItGetMoreInParallel() {
    assertThat(allAtOnce(1000, i -> Host.guarded(auth, bot(i), "new", "p" + i, true), WRONG))
        .isEqualTo(100);
  }

  @Test
  void requestsThatCannotBeReadShareOneAccountAndBuyNothing() {
    assertThat(login(A, Login.UNREADABLE, "right")).isZero();
    assertThat(auth.figures().familiarAccounts()).isZero();
    assertThat(count(20, i -> login(A, Login.UNREADABLE, "same") == 0)).isEqualTo(10);
    assertThat(guess(GuardTest::bot, i -> Login.UNREADABLE, 1000)).isEqualTo(99);
    assertThat(signIn(B, "(unreadable)")).as("an account that merely has that name").isZero();
  }

  @ParameterizedTest
  @CsvSource({"José, josé, jose", "042, 042, 42", "０４２, 042, +42", "０４２, ０４２, 42"})
  void placesThatAreFiledUnderAFormerFoldingStillCount(String name, String filed, String other) {
    Host earlier = new Host("");
    List<Change> visits = new ArrayList<>();
    earlier.auth().lockout.setListener(visits::add);
    Host.finish(earlier.auth(), Host.guarded(earlier.auth(), A, name, "right", false), RIGHT);
    CallerId former = CallerId.account(auth.lockout.hashes().of(0, filed));
    auth.apply(new Change(Change.Kind.VISIT, 0, Counter.PLACE, former, visits.get(0).label(), 0));

    assertThat(guess(GuardTest::bot, i -> filed, 100)).isEqualTo(10);
    assertThat(auth.admin().explain(CallerId.parse(A), name).familiar()).isTrue();
    assertThat(auth.admin().forget(other)).isOne();
    assertThat(auth.admin().explain(CallerId.parse(A), name).familiar()).isFalse();
  }

  @Test
  void spellingsBuyNoGuessesAndOnlyTheExactNameIsFamiliar() {
    signIn(A, "Alist");
    List<String> spellings = List.of("alist", " ALIST", "álıſt\t", "Alist\u3000");

    assertThat(guess(GuardTest::bot, i -> spellings.get(i % 4), 100)).isEqualTo(10);
    assertThat(signIn(A, "Alist")).isZero();
    assertThat(signIn(A, "alist")).isPositive();
  }

  @Test
  void anotherSpellingPushesOutNoPlace() {
    signIn(A, "admin");

    IntStream.range(0, 100).forEach(i -> signIn(bot(i), "Admin"));

    assertThat(isFamiliar(A)).isTrue();
  }

  @Test
  void anInsiderLocksOnePlaceOfOneAccount() {
    List.of("admin", "bob").forEach(name -> signIn(A, name));
    signIn(B, "admin");

    assertThat(guess(i -> A, i -> "admin", 100)).isEqualTo(10);
    assertThat(List.of(signIn(A, "bob"), signIn(B, "admin"), signIn(A, "new"))).containsOnly(0L);
    assertThat(host.log)
        .singleElement()
        .asString()
        .endsWith("event=place-wait caller=203.0.113.0/24 seconds=300 account=admin");
  }

  @Test
  void aPlaceIsFamiliarFor30DaysAndAnAccountKeepsItsLatest32() {
    IntStream.range(0, 33).forEach(i -> signInLater(bot(i)));

    assertThat(IntStream.range(0, 33).filter(i -> isFamiliar(bot(i)))).hasSize(32);
    assertThat(isFamiliar(bot(0))).isFalse();
    host.pass(30 * DAY_MS - 1);
    assertThat(isFamiliar(bot(32))).isTrue();
    host.pass(1);
    assertThat(auth.figures().familiarAccounts()).isZero();
  }

  @Test
  void anOfficeEarnsCreditButALoginOfOnesOwnOnlyOnceADay() {
    IntStream.range(0, 20).forEach(i -> signIn(A, "user" + i));
    IntStream.range(0, 20).forEach(i -> signIn(B, "mallory"));

    assertThat(slowly(A)).isEqualTo(16);
    assertThat(slowly(B)).isEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10.1.2.3", "172.17.0.1", "192.168.1.1", "100.64.0.1", "fd00::1"})
  void aPrivateAddressHasNoCounterOfItsOwn(String address) {
    assertThat(slowly(address)).isEqualTo(40);
  }

  @Test
  void anIpv6CallerIsItsSlash64AndItsSiteIsBoundedToo() {
    assertThat(guess(i -> "2001:db8:1:1::" + i, i -> "user" + i, 50)).isEqualTo(6);
    assertThat(guess(i -> "2001:db8:2:" + i + "::1", i -> "user" + i, 500)).isEqualTo(55);
    assertThat(signIn("2001:db8:3::1", "user1")).isZero();
  }

  @Test
  void behindASilentLocalProxyAccountsAreStillGuarded() {
    assertThat(guess(i -> LOCAL, i -> "admin", 100)).isEqualTo(11);
    assertThat(signIn(LOCAL, "bob")).isZero();
    assertThat(auth.warning()).contains("exemptLoopback");
  }

  @Test
  void forgingTheHeaderOfAProxyOnProbationBuysTenTimesTheBurst() {
    long checked =
        IntStream.range(0, 300)
            .filter(
                i -> {
                  Attempt attempt = auth.newAttempt();
                  Map<String, String> request = Map.of("X-Forwarded-For", bot(i));
                  auth.identify(attempt, Host.GUARDED, "10.0.0.5", Host.HEADERS, request);
                  auth.describe(attempt, "user" + i, "guess");
                  return Host.finish(auth, attempt, WRONG) == 0;
                })
            .count();

    assertThat(checked).isEqualTo(100);
    assertThat(host.log).anyMatch(line -> line.contains("event=proxy-wait caller=proxy:10.0.0.5"));
    assertThat(auth.admin().unlock(CallerId.parse("10.0.0.5"))).isTrue();
  }

  @Test
  void allowLiftsEverythingAndGuardFalseLeavesTheBurstRule() {
    host.reload("allow: ['" + A + "']");
    assertThat(guess(i -> A, i -> "admin", 100)).isEqualTo(100);

    host.reload("guard: false");
    assertThat(IntStream.range(0, 30).filter(i -> login(B, "admin", "old") == 0)).hasSize(10);
    assertThat(signIn(B, "bob")).isEqualTo(300 * SECOND);
    assertThat(guess(GuardTest::bot, i -> "admin", 100)).isEqualTo(100);
  }

  @Test
  void guardedAndUnguardedBindingsShareTheBurstRule() {
    guess(i -> A, i -> "admin", 4);

    assertThat(Host.fail(auth, A, 20)).isEqualTo(6);
    assertThat(signIn(A, "bob")).isPositive();
  }

  @Test
  void shadowModeRefusesNoOneAndAReloadToEnforceKeepsWhatItLearnt() {
    host.reload("mode: 'shadow'");
    signIn(A, "admin");
    assertThat(guess(GuardTest::bot, i -> "admin", 100)).isEqualTo(100);
    assertThat(auth.figures().wouldRefuse()).containsEntry("account-new", 90L);

    host.reload("");

    assertThat(signIn(B, "admin")).isPositive();
    assertThat(signIn(A, "admin")).isZero();
  }

  @Test
  void aWaitIsNeverShorterThanALongLockout() {
    host.reload("gateway: { auth: { rateLimit: { lockoutMs: " + DAY_MS + " } } }");
    signIn(A, "admin");
    guess(i -> A, i -> "admin", 10);

    host.pass(DAY_MS - 1000);

    assertThat(signIn(A, "admin")).isEqualTo(SECOND);
  }

  @Test
  void unlockingFreesAnAccountItsPlacesAndACallersRepeats() {
    signIn(A, "Admin");
    guess(i -> A, i -> "Admin", 10);
    guess(GuardTest::bot, i -> "admin", 10);
    IntStream.range(0, 10).forEach(i -> login(B, "bob", "right but for an outage"));

    assertThat(auth.admin().unlockAccount("Admin")).isTrue();
    assertThat(auth.admin().unlock(CallerId.parse(B))).isTrue();

    assertThat(auth.waits()).isEmpty();
    assertThat(auth.admin().unlockAccount("Admin")).isFalse();
  }

  @Test
  void unlockingAnAccountFreesThePlacesOfAnySpellingAndClearsTheirStrikes() {
    signIn(A, "Alice");
    guess(i -> A, i -> "Alice", 10);

    assertThat(auth.admin().unlockAccount("alice")).isTrue();
    assertThat(guess(i -> A, i -> "Alice", 9)).isEqualTo(9);
    auth.admin().unlockAccount("alice");
    assertThat(guess(i -> A, i -> "Alice", 9)).isEqualTo(9);
    auth.admin().unlock(CallerId.parse(A));
    assertThat(guess(i -> A, i -> "Alice", 20)).isEqualTo(10);
  }

  @Test
  void junkDisplacesItsOwnKindAndNeverAPlace() {
    host.reload("limits: { auth: { maxEntries: 64 } }");
    List.of("admin", "bob").forEach(name -> signIn(A, name));
    guess(GuardTest::bot, i -> "admin", 10);
    guess(i -> bot(100 + i), i -> "bob", 2);

    guess(i -> bot(1000 + i), i -> "junk" + i / 9, 20_000);

    assertThat(signIn(B, "admin")).isPositive();
    assertThat(signIn(A, "admin")).isZero();
    assertThat(guess(i -> bot(30_000 + i), i -> "bob", 20)).isEqualTo(8);
  }

  private boolean isFamiliar(String address) {
    return auth.admin().explain(CallerId.parse(address), "admin").familiar();
  }

  private void signInLater(String address) {
    host.pass(1000);
    signIn(address, "admin");
  }

  /** Tries 40 accounts too slowly for the burst rule. */
  private long slowly(String address) {
    return IntStream.range(0, 40)
        .peek(i -> host.pass(7000))
        .filter(i -> login(address, "victim" + i, "guess") == 0)
        .count();
  }

  @Test
  void ipv6NetworksHaveATableOfTheirOwn() {
    host.reload("limits: { auth: { maxEntries: 64 } }");
    Host.fail(auth, Host.A, 9);

    guess(i -> "2001:db8:" + i + "::1", i -> "junk" + i, 30);

    assertThat(auth.status().entries()).isEqualTo(60);
    assertThat(Host.fail(auth, Host.A, 9)).isOne();
  }
}
