package dev.weir.policy;

import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What the commands learn of places and of the host's own lock. */
class LockoutAdminTest extends GuardedLogins {
  private final LockoutAdmin admin = auth.admin();

  @Test
  void aTrustedPlaceStandsUntilTheAccountsPlacesAreForgotten() {
    Watchlist.Trust trust = new Watchlist.Trust("alice", CallerId.parse(A), Instant.EPOCH);
    admin.trust(trust.network(), "alice");

    assertThat(admin.hasPlace(trust)).isTrue();
    assertThat(admin.hasAnyPlace("alice")).isTrue();
    assertThat(admin.hasAnyPlace("Alice")).as("another spelling").isFalse();

    admin.forget("alice");

    assertThat(admin.hasPlace(trust)).isFalse();
    assertThat(admin.hasAnyPlace("alice")).isFalse();
  }

  @Test
  void nothingIsTrustedForANameThatIsTooLongOrWithoutTheGuard() {
    assertThat(admin.trust(CallerId.parse(A), "a".repeat(1025))).isFalse();

    host.reload("guard: false");
    assertThat(admin.trust(CallerId.parse(A), "alice")).isFalse();
  }

  @Test
  void unlockingARangeInWhichNoOneWaitsEndsNothing() {
    guess(i -> A, i -> "alice", 10);

    assertThat(admin.unlock(AddressRange.parse("198.51.100.0/24"))).isFalse();
    assertThat(signIn(A, "bob")).isPositive();
  }

  @Test
  void theHostsOwnLockIsNotedForTheNamedAccountOrElseTheAttemptsAndIsLoggedOnce() {
    Attempt attempt = Host.guarded(auth, A, "alice", "right", false);

    admin.noteHostLock(attempt, "Bob", "Remove the realm.");
    assertThat(admin.hostLockOf("bob").advice()).isEqualTo("Remove the realm.");
    assertThat(admin.hostLockOf("alice")).isNull();
    assertThat(host.log).hasSize(1);

    admin.noteHostLock(attempt, null, "Remove the realm.");
    admin.noteHostLock(attempt, null, "Remove the realm.");
    assertThat(admin.hostLockOf("alice")).isNotNull();
    assertThat(admin.hostLockWarnings())
        .isEqualTo(host.log)
        .singleElement()
        .asString()
        .contains("own lock", "Remove the realm.");
  }
}
