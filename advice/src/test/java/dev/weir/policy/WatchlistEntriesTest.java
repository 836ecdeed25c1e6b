package dev.weir.policy;

import static dev.weir.limit.ManualClock.SECOND;
import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.limit.Change;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How long the watchlist's entries last, and how they reach another process. */
class WatchlistEntriesTest {
  private static final long HOUR_MS = GuardedLogins.HOUR_MS;
  private static final long DAY_MS = GuardedLogins.DAY_MS;
  private static final AddressRange RANGE = AddressRange.parse("203.0.113.0/24");
  private static final CallerId NETWORK = CallerId.parse(A);

  private final Host host = new Host("", 1000 * SECOND);
  private final Watchlist watchlist = host.limits.watchlist();

  @Test
  void aTrustedPlaceIsListedWithItsAgeForThirtyDays() {
    watchlist.noteTrust(NETWORK, "alice");
    host.pass(HOUR_MS);
    watchlist.noteTrust(NETWORK, "bob");

    Instant earliest = Instant.now().minusMillis(HOUR_MS);
    Instant listed = watchlist.trusts().get(1).time();
    assertThat(listed).isBetween(earliest, Instant.now().minusMillis(HOUR_MS));

    host.pass(30 * DAY_MS - HOUR_MS - 1);
    assertThat(watchlist.trusts()).map(Watchlist.Trust::account).containsExactly("bob", "alice");
    host.pass(1);
    assertThat(watchlist.trusts()).map(Watchlist.Trust::account).containsExactly("bob");
  }

  @Test
  void aBlockIsListedUntilItEndsAndRememberedForADayMore() {
    watchlist.block(RANGE, SECOND);

    host.pass(999);
    assertThat(watchlist.blocks()).map(Watchlist.Block::range).containsExactly(RANGE);
    host.pass(1);
    assertThat(watchlist.blocks()).isEmpty();

    host.pass(DAY_MS - 1);
    assertThat(watchlist.status().entries()).isOne();
    host.pass(1);
    assertThat(watchlist.status().entries()).isZero();
  }

  @Test
  void aBlockCanBeLiftedBeforeTheClockHasMoved() {
    watchlist.block(RANGE, SECOND);

    watchlist.unblock(RANGE);

    assertThat(watchlist.blocks()).isEmpty();
  }

  @Test
  void aBlockReachesAnotherProcessAsItHappensOrWithTheWholeState() {
    RecordingJournal journal = new RecordingJournal();
    watchlist.share(journal);
    watchlist.block(RANGE, SECOND);
    Watchlist other = new Host("", 1000 * SECOND).limits.watchlist();

    assertThat(journal.changes).hasSize(1).allMatch(other::apply);

    assertThat(other.blocks()).map(Watchlist.Block::range).containsExactly(RANGE);
    assertThat(watchlist.stateAsChanges(0)).isEqualTo(journal.changes);
    assertThat(watchlist.stateAsChanges(1)).isNull();
  }

  @Test
  void aChangeOfAnotherLimitOrASuspectLoginThatIsCutShortDoesNotFit() {
    Change clear = Change.clear(host.clock.nanos());
    Change cut =
        new Change(
            Change.Kind.SUSPECT_LOGIN, clear.at(), clear.counter(), NETWORK, 1, SECOND, "auth");

    assertThat(List.of(clear, cut)).noneMatch(watchlist::apply);
    assertThat(watchlist.status().entries()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"enforce, ENFORCE", "shadow, ENFORCE", "off, OFF"})
  void aReplicaInShadowModeSharesItLikeAnyOther(String file, Mode mode) {
    host.reload("mode: '" + file + "'");

    assertThat(watchlist.mode()).isEqualTo(mode);
  }

  @Test
  void itIsKeptWhereLoginsOrRoutesCouldBeBlocked() {
    assertThat(host.limits.allWithWatchlist()).contains(watchlist, host.auth());

    host.reload("limits: { api: { " + Requests.PER_ADDRESS + "1 } }", "");
    assertThat(host.limits.allWithWatchlist()).contains(watchlist, host.limit("api"));
  }
}
