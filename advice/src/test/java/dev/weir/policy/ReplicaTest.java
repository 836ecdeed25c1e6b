package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Standing;
import dev.weir.limit.lockout.Wait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A second replica hears what the guard of the first has counted, or is handed all of it. */
class ReplicaTest extends GuardedLogins {
  private static final List<String> CALLERS =
      List.of(A, B, "192.0.2.1", "10.0.0.1", "2001:db8:1:1::1", "2001:db8:1:200::1");
  private static final List<String> NAMES = List.of("alice", "Alice", "bob", "carol");

  private final Host other = new Host("");
  private final LockoutLimit replica = other.auth();
  private final List<Change> changes = new ArrayList<>();

  @BeforeEach
  void listen() {
    auth.lockout.setListener(changes::add);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void oneThatHearsEveryChangeDecidesAlikeAndSoDoesANewOne(int seed) {
    String numbers =
        "limits: { auth: { maxEntries: 512 } }, gateway: { auth: { rateLimit: { maxAttempts: 3 } } }";
    Host first = new Host(numbers);
    Host second = new Host(numbers);
    first.auth().lockout.setListener(change -> assertThat(second.auth().apply(change)).isTrue());
    Random random = new Random(seed);
    for (int step = 1; step <= 400; step++) {
      String caller = CALLERS.get(random.nextInt(CALLERS.size()));
      String name = NAMES.get(random.nextInt(NAMES.size()));
      // A level cannot tell of a wait that goes on though a sign-in has taken strikes back.
      boolean right = random.nextInt(4) == 0 && left(first.auth(), caller) > 1;
      Attempt attempt = Host.guarded(first.auth(), caller, name, "password" + step, false);
      Host.finish(first.auth(), attempt, right ? RIGHT : WRONG);
      assertThat(standing(second, caller, name)).isEqualTo(standing(first, caller, name));

      if (step % 10 == 0) {
        // Replicas share hundredths of a strike, and in this time a whole number of them fades.
        long pause = 432 * SECOND * (1 + random.nextInt(30));
        List.of(first, second).forEach(each -> each.clock.advance(pause));
      }
      if (step % 100 == 0) {
        Host third = new Host(numbers, first.clock.nanos());
        IntStream.range(0, 2).forEach(twice -> handOver(first.auth(), third.auth()));
        for (String each : CALLERS) {
          NAMES.forEach(
              at -> assertThat(standing(third, each, at)).isEqualTo(standing(first, each, at)));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void signingInAtAnotherReplicaTakesTheTyposBack(boolean handedOver) {
    guess(i -> A, i -> i < 3 ? "alice" : "bob", 4);
    if (handedOver) {
      handOver(auth, replica);
    } else {
      catchUp();
    }
    other.clock.advance(60 * SECOND);
    assertThat(left(replica, A)).isEqualTo(3);

    Host.finish(replica, Host.guarded(replica, A, "alice", "right", false), RIGHT);

    assertThat(left(replica, A)).as("bob's two strikes, less one of credit").isEqualTo(5);
  }

  @Test
  void itHearsHowManyTimesAnAddressHasFailedAtAnAccount() {
    guess(i -> A, i -> "alice", 3);

    assertThat(changes)
        .filteredOn(change -> change.counter() == Counter.OWED)
        .extracting(Change::amount)
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void typosAreTakenBackOnceThoughTheOwnerSignsInAtBoth() {
    guess(i -> A, i -> i < 3 ? "alice" : "user" + i, 6);
    signIn(A, "alice");
    catchUp();
    int before = left(replica, A);

    Host.finish(replica, Host.guarded(replica, A, "alice", "right", false), RIGHT);

    assertThat(left(replica, A)).isEqualTo(before).isEqualTo(left(auth, A));
  }

  @Test
  void aWaitThatItHearsOfIsNotLoggedAgainAndGetsItsNameAtTheFirstRefusal() {
    signIn(A, "alice");
    guess(GuardedLogins::bot, i -> "alice", 10);
    catchUp();
    assertThat(other.log).isEmpty();
    assertThat(replica.admin().waitsOf("alice"))
        .extracting(Wait::account)
        .containsOnlyNulls()
        .hasSize(1);

    Host.finish(replica, Host.guarded(replica, B, "ALICE", "guess", false), WRONG);

    assertThat(replica.admin().waitsOf("alice")).extracting(Wait::account).containsExactly("alice");
  }

  @Test
  void changesThatComeInTheWrongOrderStartTheSameWait() {
    signIn(A, "alice");
    for (int i = 0; i < 10; i++) {
      host.clock.advance(SECOND);
      other.clock.advance(SECOND);
      login(bot(i), "alice", "guess" + i);
    }
    Collections.reverse(changes.subList(1, changes.size()));
    catchUp();

    assertThat(standing(other, B, "alice")).isEqualTo(standing(host, B, "alice"));
  }

  @Test
  void aReplicaThatCountedAGuessBeforeItCaughtUpFreesNoOneAndStillCatchesUp() {
    signIn(A, "alice");
    catchUp();
    guess(GuardedLogins::bot, i -> "alice", 10);
    List.of(host, other).forEach(each -> each.clock.advance(SECOND));
    Host.finish(replica, Host.guarded(replica, bot(99), "alice", "guess", false), WRONG);

    handOver(replica, auth);
    catchUp();

    assertThat(List.of(auth, replica)).allMatch(each -> each.admin().waitsOf("alice").size() == 1);
  }

  @Test
  void aLateSuccessClearsNoLaterFailuresOfItsPlace() {
    signIn(A, "alice");
    catchUp();
    login(A, "alice", "typo");
    signIn(A, "alice");
    other.clock.advance(SECOND);
    count(
        4,
        i -> Host.finish(replica, Host.guarded(replica, A, "alice", "p" + i, false), WRONG) == 0);

    catchUp();

    assertThat(replica.admin().explain(CallerId.parse(A), "alice").left()).isEqualTo(6);
  }

  @Test
  void unlockingAnAccountFreesItsPlacesEverywhere() {
    signIn(A, "Alice");
    guess(i -> A, i -> "Alice", 10);
    catchUp();
    assertThat(replica.admin().waitsOf("alice"))
        .extracting(Wait::counter)
        .containsExactly(Counter.PLACE);

    auth.admin().unlockAccount("alice");
    assertThat(changes).anyMatch(it -> it.kind() == Kind.SET && it.counter() == Counter.PLACE);
    catchUp();

    assertThat(replica.admin().waitsOf("alice")).isEmpty();
  }

  @Test
  void forgettingAnAccountSparesAPlaceThatItHasVisitedSince() {
    signIn(A, "alice");
    catchUp();
    auth.admin().forget("alice");
    other.clock.advance(SECOND);
    Host.finish(replica, Host.guarded(replica, B, "alice", "right", false), RIGHT);

    catchUp();

    assertThat(List.of(A, B))
        .filteredOn(place -> replica.admin().explain(CallerId.parse(place), "alice").familiar())
        .containsExactly(B);
  }

  @Test
  void aPlaceIsPublishedOnceADayAndOneOfLastMonthIsNotTaken() {
    for (int hour = 0; hour < 48; hour += 8) {
      signIn(A, "alice");
      host.clock.advance(8 * 3600 * SECOND);
    }
    changes.removeIf(change -> change.kind() != Kind.VISIT);
    assertThat(changes).extracting(Change::at).containsExactly(0L, 24 * 3600 * SECOND);

    other.pass(31 * DAY_MS);
    catchUp();

    assertThat(replica.figures().familiarAccounts()).isZero();
  }

  @Test
  void anEarlierVisitDoesNotShortenALaterOne() {
    signIn(A, "alice");
    other.pass(20 * DAY_MS);
    Host.finish(replica, Host.guarded(replica, A, "alice", "right", false), RIGHT);
    catchUp();
    other.pass(20 * DAY_MS);

    assertThat(replica.admin().explain(CallerId.parse(A), "alice").familiar()).isTrue();
  }

  @Test
  void aWaitFromElsewhereRefusesThoseInLineAtOnce() {
    Host.fail(auth, A, 10);
    IntStream.range(0, 10).forEach(i -> Host.begin(replica, Host.identify(replica, A, true, true)));
    var decision = replica.whenDecided(Host.identify(replica, A, true, true), Runnable::run);

    catchUp();

    assertThat(decision).isCompletedWithValue(300 * SECOND);
  }

  @ParameterizedTest
  @CsvSource({
    "RAISE, REPEAT, false",
    "RAISE, PASSWORD, false",
    "RAISE, BURST, false",
    "FAILURE, CALLER, false",
    "RAISE, ACCOUNT_NEW, false",
    "RAISE, CALLER, true",
    "SPEND, BURST, false"
  })
  void aChangeThatFitsNoCounterIsTurnedDown(Kind kind, Counter counter, boolean ofAccount) {
    CallerId id = ofAccount ? CallerId.account(8) : CallerId.parse(A);

    assertThat(replica.apply(new Change(kind, 0, counter, id, 0, 20_000))).isFalse();
    assertThat(replica.status().entries()).isZero();
  }

  @Test
  void placesUnderAFormerFoldingMoveOnEveryReplica() {
    signIn(A, "josé");
    Change visit = changes.get(0);
    CallerId former = CallerId.account(auth.lockout.hashes().of(0, "josé"));
    auth.admin().forget("josé");
    changes.clear();
    for (LockoutLimit each : List.of(auth, replica)) {
      each.apply(new Change(Kind.VISIT, 0, Counter.PLACE, former, visit.label(), 0));
    }

    auth.admin().waitsOf("josé");
    assertThat(changes).extracting(Change::kind).containsExactly(Kind.VISIT, Kind.FORGET);
    catchUp();

    assertThat(replica.figures().familiarAccounts()).isOne();
    assertThat(replica.admin().forget("jose")).isOne();
  }

  @Test
  void theLatestNewsOfASuspectStands() {
    signIn(B, "alice");
    guess(GuardedLogins::bot, i -> "other" + i, 10);
    guess(GuardedLogins::bot, i -> "alice", 10);
    host.pass(2);
    CallerId caller = CallerId.parse(A);
    List<Integer> left = new ArrayList<>();

    for (int[] news : new int[][] {{1, 1}, {0, 0}, {1, 0}}) {
      auth.apply(new Change(Kind.SET, news[0], Counter.SUSPECT, caller, 0, news[1]));
      left.add(auth.admin().explain(caller, "alice").left());
    }

    assertThat(left).containsExactly(0, 0, 6);
  }

  @Test
  void noSuccessElsewhereResetsARowThatNewcomersShare() {
    other.reload("limits: { auth: { maxEntries: 1 } }");
    Host.fail(replica, B, 10);
    Host.fail(auth, A, 4);
    Host.attempt(auth, A, RIGHT, null);

    catchUp();

    assertThat(Host.fail(replica, A, 10)).isEqualTo(6);
  }

  private void catchUp() {
    assertThat(changes).allMatch(replica::apply);
    changes.clear();
  }

  private static void handOver(LockoutLimit from, LockoutLimit to) {
    for (int part = 0; from.stateAsChanges(part) != null; part++) {
      from.stateAsChanges(part).forEach(change -> assertThat(to.apply(change)).isTrue());
    }
  }

  private static int left(LockoutLimit limit, String caller) {
    return limit.admin().explain(CallerId.parse(caller), null).left();
  }

  private static String standing(Host host, String caller, String name) {
    Standing standing = host.auth().admin().explain(CallerId.parse(caller), name);
    return List.of(caller, name, standing.familiar(), standing.left())
        + standing.waits().stream()
            .map(wait -> wait.counter() + " " + wait.remainingNanos())
            .toList()
            .toString();
  }
}
