package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.lockout.Browser;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which networks and browsers become familiar, and which stay so. */
class PlacesTest extends GuardedLogins {
  private static final String PROXY = "10.0.0.5";
  private static final String FORGER = "192.168.9.9";

  private final List<Change> changes = new ArrayList<>();

  @Test
  void aBrowserIsFamiliarFromAnyNetworkForItsOwnAccountsAlone() {
    List.of("alice", "bob").forEach(name -> signIn(A, name, "shared"));
    signIn(A, "carol", "own");
    List.of("alice", "bob", "carol").forEach(this::close);

    assertThat(signIn(B, "alice", "shared") + signIn(B, "bob", "shared")).isZero();
    assertThat(signIn(B, "carol", "shared")).isPositive();
    assertThat(signIn("192.0.2.1", "alice", "made up")).isPositive();
  }

  @Test
  void aBrowserAndItsNetworkHaveStrikesOfTheirOwn() {
    signIn(A, "alice", "laptop");
    signIn(A, "alice", "stolen");

    assertThat(count(50, i -> login(bot(i), "alice", "guess" + i, "stolen") == 0)).isEqualTo(10);
    assertThat(guess(i -> A, i -> "alice", 50)).isEqualTo(10);

    assertThat(signIn(A, "alice", "laptop")).isZero();
    assertThat(signIn(A, "alice")).as("the laptop's login has cleared no other place").isPositive();
    assertThat(host.log.get(0))
        .contains("event=place-wait caller=browser#")
        .doesNotContain("stolen");
    auth.admin().unlockAccount("alice");
    assertThat(signIn(B, "alice", "stolen")).isZero();
  }

  @Test
  void aBrowserLasts180DaysFromItsLastUseOrUntilItIsForgotten() {
    signIn(A, "alice", "laptop");
    signIn(A, "alice", "phone");
    host.pass(180 * DAY_MS - 1000);
    close("alice");
    assertThat(signIn(A, "alice")).isPositive();
    assertThat(signIn(B, "alice", "laptop")).isZero();

    host.pass(1000);
    assertThat(signIn(A, "alice", "phone")).isPositive();
    auth.admin().forget("alice");
    assertThat(signIn(B, "alice", "laptop")).isPositive();
  }

  @Test
  void aClientThatKeepsNoCookiesPushesOutNoBrowserAndWritesLittle() {
    signIn(A, "alice", "used once");
    auth.lockout.setListener(changes::add);
    for (int i = 0; i < 4000; i++) {
      signIn(A, "alice", "fresh" + i);
      host.pass(DAY_MS / 100);
    }
    assertThat(changes)
        .filteredOn(change -> change.kind() == Change.Kind.VISIT)
        .as("a network and a browser for each of 40 days")
        .hasSizeLessThan(2 * 40 + 8);

    signIn(A, "alice", "the day's first");
    Attempt returning = Host.guarded(auth, A, "alice", "right", false);
    returning.comesFrom(new Browser("new laptop", true));
    Host.finish(auth, returning, RIGHT);
    close("alice");
    assertThat(signIn(B, "alice", "used once") + signIn(bot(1), "alice", "new laptop")).isZero();
  }

  @Test
  void anotherProcessGetsBrowsersAndMarksFromAListing() {
    signIn(A, "alice", "laptop");
    host.pass(DAY_MS);
    signIn(A, "alice");
    IntStream.range(0, 64).forEach(part -> changes.addAll(auth.stateAsChanges(part)));
    auth.admin().forget("alice");
    changes.stream().filter(Change::outlivesRestart).forEach(auth::apply);

    IntStream.range(0, 40).forEach(i -> signIn(bot(i), "alice"));
    assertThat(isFamiliar(A, "alice")).isTrue();
    host.pass(100 * DAY_MS);
    close("alice");
    assertThat(signIn(B, "alice", "laptop")).isZero();
  }

  @Test
  void aFalseRightBuysAFewHundredGuessesAndEvictsNoPlaceOfSeveralDays() {
    signIn(A, "alice");
    host.pass(DAY_MS);
    signIn(A, "alice");

    long checked = 0;
    for (int round = 0; round < 60 * 12; round++) {
      String address = bot(round % 60);
      login(address, "alice", "junk", RIGHT);
      checked += guess(i -> address, i -> "alice", 9);
    }

    assertThat(checked).isBetween(100L, 300L);
    assertThat(signIn(A, "alice")).isZero();
    assertThat(isFamiliar(bot(59), "alice")).isFalse();
    host.pass(DAY_MS);
    signIn(B, "alice");
    assertThat(isFamiliar(B, "alice")).isTrue();
  }

  @Test
  void namesThatOnlyFoldAlikePushOutNoneOfEachOthersPlaces() {
    IntStream.range(0, 32).forEach(i -> signIn(bot(i), "alice"));
    IntStream.range(1, 200).forEach(i -> signIn(bot(100 + i), "alice" + " ".repeat(1 + i / 3)));

    assertThat(count(32, i -> isFamiliar(bot(i), "alice"))).isEqualTo(32);
  }

  @Test
  void aForgedHeaderFindsNoPlaceAndLocksNone() {
    signIn("192.168.7.20", "direct");
    via(PROXY, "192.168.7.20", "proxied", RIGHT);
    close("direct");
    close("proxied");
    assertThat(count(256, i -> via(FORGER, "192.168." + i + ".1", "proxied", WRONG) == 0)).isZero();

    via(FORGER, B, "mallory", RIGHT);
    assertThat(count(256, i -> via(FORGER, "192.168." + i + ".1", "direct", WRONG) == 0)).isZero();
    assertThat(signIn("192.168.7.20", "direct")).isZero();
  }

  @Test
  void aRealUndeclaredProxysClientsStayAtHomeWhileABotnetLocksItsStrangers() {
    via(PROXY, A, "alice", RIGHT);
    via("10.0.1.6", B, "bob", RIGHT);
    count(1000, i -> via(PROXY, bot(i), i < 500 ? "alice" : "user" + i, WRONG) == 0);

    assertThat(via(PROXY, B, "carol", RIGHT)).isPositive();
    assertThat(via(PROXY, A, "alice", RIGHT)).isZero();
    assertThat(via("10.0.1.6", A, "alice", RIGHT)).as("through its twin").isZero();
  }

  @Test
  void aPlaceThatWasStoredWithoutMarksIsFamiliarThroughAnyProxy() {
    auth.lockout.setListener(changes::add);
    signIn(A, "alice");
    auth.admin().forget("alice");
    Change visit = changes.get(0);
    auth.apply(new Change(visit.kind(), 0, visit.counter(), visit.caller(), visit.label(), 0));
    close("alice");

    assertThat(via(PROXY, A, "alice", RIGHT)).isZero();
  }

  private long via(String peer, String client, String account, Verdict verdict) {
    Attempt attempt = auth.newAttempt();
    auth.identify(attempt, Host.GUARDED, peer, Host.HEADERS, Map.of("X-Forwarded-For", client));
    auth.describe(attempt, account, client + verdict);
    return Host.finish(auth, attempt, verdict);
  }

  private boolean isFamiliar(String address, String account) {
    return auth.admin().explain(CallerId.parse(address), account).familiar();
  }
}
