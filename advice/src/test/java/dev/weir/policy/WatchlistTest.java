package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.lockout.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator can do about a range or an owner. */
class WatchlistTest extends GuardedLogins {
  private static final AddressRange OF_A = AddressRange.parse("203.0.113.0/24");
  private static final String ROUTE = "limits: { api: { " + Requests.PER_ADDRESS + "2 } },";

  private final Watchlist watchlist = host.limits.watchlist();

  @Test
  void aBlockRefusesLoginsAndLimitedRoutesUntilItEndsAndSpendsNothing() {
    host.reload(ROUTE);
    signIn(A, "alice");
    watchlist.block(OF_A, 30 * SECOND);

    assertThat(signIn(A, "alice")).as("even at a familiar place").isEqualTo(30 * SECOND);
    assertThat(Host.fail(host.hooks(), A, 1)).isZero();
    assertThat(count(5, i -> request(A).refusal().retryAfterSeconds() == 30)).isEqualTo(5);
    assertThat(signIn("203.0.112.255", "bob") + signIn("203.0.114.0", "bob")).isZero();
    assertThat(auth.figures().refused()).containsEntry("blocked", 1L);

    host.pass(30_000);
    assertThat(signIn(A, "alice")).isZero();
    assertThat(count(5, i -> request(A).refusal() == null)).isEqualTo(2);
  }

  @Test
  void denyLastsAllowWinsAndShadowModeOnlyPredicts() {
    String lists = ROUTE + "deny: ['" + OF_A + "', '::/0'], allow: ['" + A + "'],";
    host.reload(lists);
    host.pass(400 * DAY_MS);

    assertThat(watchlist.unblock(OF_A)).isFalse();
    assertThat(List.of(signIn("203.0.113.8", "bob"), signIn("2001:db8::1", "bob")))
        .doesNotContain(0L);
    assertThat(signIn(A, "bob") + signIn(B, "bob") + signIn("unreadable", "bob")).isZero();
    assertThat(Host.fail(host.hooks(), A, 1)).isOne();

    host.reload(lists + "mode: 'shadow'");
    assertThat(signIn("203.0.113.8", "bob")).isZero();
    assertThat(request("203.0.113.8").refusal()).isNull();
    assertThat(host.limit("api").status().wouldRefuse()).isOne();
    host.reload("");
    assertThat(signIn("203.0.113.8", "bob")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.0/8, overlaps the trusted proxy 10.1.0.0/16",
    "10.1.2.3, overlaps",
    "x, is not"
  })
  void aBadEntryOfDenyChangesNothing(String entry, String problem) {
    String file = "gateway: { trustedProxies: ['10.1.0.0/16'] }, deny: ['%s', '%s']";

    assertThatThrownBy(() -> host.reload(file.formatted(A, entry))).hasMessageContaining(problem);
    assertThat(signIn(A, "alice")).isZero();
  }

  @Test
  void aBlockedPeerCannotNameAnotherClient() {
    watchlist.block(AddressRange.parse("10.0.0.5"), SECOND);
    Attempt attempt = auth.newAttempt();
    auth.identify(attempt, Host.GUARDED, "10.0.0.5", Host.HEADERS, Map.of("X-Forwarded-For", B));

    assertThat(Host.finish(auth, attempt, Verdict.RIGHT)).isEqualTo(SECOND);
  }

  @Test
  void aLiftedBlockStaysLiftedThoughAnotherProcessStillListsIt() {
    watchlist.block(OF_A, 3600 * SECOND);
    List<Change> stale = watchlist.stateAsChanges(0);
    host.pass(1000);

    assertThat(watchlist.unblock(AddressRange.parse(A))).as("a part of it").isFalse();
    assertThat(watchlist.unblock(AddressRange.parse("203.0.0.0/16"))).isTrue();
    host.pass(1000);
    stale.forEach(watchlist::apply);

    assertThat(signIn(A, "alice")).isZero();
    host.pass(DAY_MS);
    assertThat(watchlist.status().entries()).isZero();
  }

  @Test
  void eachKindKeepsAThousandEntries() {
    assertThat(count(1001, i -> watchlist.block(AddressRange.parse(bot(i)), 3600 * SECOND)))
        .isEqualTo(1000);
    for (int i = 0; i <= 1000; i++) {
      host.pass(1);
      watchlist.add(new SuspectLogin("auth", "", "us\ner" + i, CallerId.UNKNOWN, null));
    }
    new ArrayList<>(watchlist.stateAsChanges(0)).forEach(watchlist::apply);

    assertThat(watchlist.blocks()).hasSize(1000);
    assertThat(watchlist.suspectLogins())
        .extracting(SuspectLogin::account)
        .hasSize(1000)
        .startsWith("us\ner1000")
        .endsWith("us\ner1");
  }

  @Test
  void trustOpensOneNetworkOfOneAccountThoughItsPlacesAreFull() {
    for (int day = 0; day < 2; day++) {
      count(32, i -> signIn(bot(i), "alice") + signIn(bot(i), "bob") == 0);
      host.pass(DAY_MS);
    }
    List.of("alice", "bob").forEach(this::close);

    assertThat(auth.admin().trust(CallerId.parse(A), "alice")).isTrue();

    assertThat(signIn("203.0.113.99", "alice")).isZero();
    assertThat(List.of(signIn(A, "bob"), signIn(B, "alice"))).doesNotContain(0L);
  }

  @Test
  void unlockingARangeFreesItsCallersNetworksAndPlacesHereAndElsewhere() {
    Host other = new Host("");
    auth.lockout.setListener(other.auth()::apply);
    signIn("198.18.2.1", "alice");
    guess(i -> "198.18.2.1", i -> "alice", 10);
    guess(i -> "198.18.1." + i, i -> "user" + i, 60);
    guess(i -> "198.18.3.3", i -> "user" + i, 10);
    guess(i -> "198.18.4.0", i -> "user" + i, 10);
    assertThat(other.auth().waits()).hasSize(4);

    assertThat(auth.admin().unlock(AddressRange.parse("198.18.0.0/22"))).isTrue();

    assertThat(List.of(auth, other.auth()))
        .allSatisfy(
            limit ->
                assertThat(limit.waits())
                    .map(wait -> wait.callerName())
                    .containsExactly("198.18.4.0"));
  }

  private Admission request(String peer) {
    Routes routes = host.limits.routes();
    return routes.admit(routes.covering("GET", "/x", null), peer, (none, name) -> null);
  }
}
