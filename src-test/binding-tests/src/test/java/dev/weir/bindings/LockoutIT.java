package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LockoutIT {
  private final Host host = new Host();
  private final String client = newAddress();

  static class Host {
    final AtomicInteger checks = new AtomicInteger();

    Boolean login(Object peer, String user, Supplier<Boolean> check) {
      checks.incrementAndGet();
      return check.get();
    }

    static boolean primitive(Object peer, BooleanSupplier check) {
      return check.getAsBoolean();
    }

    private boolean deviceToken(String peer, boolean right) {
      return right;
    }

    void throwing(String peer, RuntimeException failure) {
      if (failure != null) {
        throw failure;
      }
    }

    int proxied(String peer, Map<String, String> headers, String prefix) {
      return 0;
    }

    void shadowed(String peer) {
      checks.incrementAndGet();
    }
  }

  @Test
  void wrongAttemptsHeldAtALatchRunTheBodyTenTimes() {
    CompletableFuture<Boolean> latch = new CompletableFuture<>();
    var outcomes = Calls.startAll(64, () -> host.login(client, null, latch::join));
    latch.complete(false);

    assertThat(Calls.joinAll(outcomes)).filteredOn(Calls.LOCKED::equals).hasSize(54);
    assertThat(host.checks).hasValue(10);
  }

  @Test
  void rightAttemptsHeldAtALatchAllPass() {
    CompletableFuture<Boolean> latch = new CompletableFuture<>();
    var outcomes = Calls.startAll(64, () -> host.login(client, null, latch::join));
    latch.complete(true);

    assertThat(Calls.joinAll(outcomes)).hasSize(64).containsOnly(true);
  }

  @Test
  void noCredentialNeitherCountsNorResets() {
    repeat(5, () -> login(null, false));
    repeat(100, () -> login(null, null));
    repeat(5, () -> login(null, false));

    assertLocked(() -> login(null, true));
  }

  @Test
  void ownLoginBuysNoGuessesAtAnotherAccount() {
    repeat(9, () -> login("admin", false));
    login("guest", true);
    login("admin", false);

    assertLocked(() -> login("admin", true));
  }

  @Test
  void successClearsTheFailuresOfItsAccount() {
    repeat(9, () -> login("admin", false));
    login("admin", true);
    repeat(10, () -> login("admin", false));

    assertLocked(() -> login("admin", true));
  }

  @Test
  void rightDeviceTokenDoesNotResetSecretGuesses() {
    repeat(9, () -> login(null, false));
    host.deviceToken(client, true);
    login(null, false);

    assertLocked(() -> login(null, true));
    assertThat(host.deviceToken(client, true)).isTrue();
  }

  @Test
  void twoRoutesShareOneCountWhateverFormTheAddressHas() {
    repeat(5, () -> host.login("tcp://203.0.113.7:4711", null, () -> false));
    repeat(5, () -> Host.primitive(new byte[] {(byte) 203, 0, 113, 7}, () -> false));

    assertLocked(() -> Host.primitive("[::ffff:203.0.113.7]:1", () -> true));
  }

  @Test
  void outageIsNoGuessAndLosesNoSlot() {
    IllegalStateException outage = new IllegalStateException("storage");
    BooleanSupplier failing =
        () -> {
          throw outage;
        };
    repeat(20, () -> assertThatThrownBy(() -> Host.primitive(client, failing)).isSameAs(outage));

    repeat(10, () -> Host.primitive(client, () -> false));
    assertLocked(() -> Host.primitive(client, () -> true));
  }

  @Test
  void outageResetsNothingAndTheRefusalMayBeTheHostsOwnException() {
    Runnable guess =
        () ->
            assertThatThrownBy(() -> host.throwing(client, new SecurityException("wrong")))
                .hasMessage("wrong");
    repeat(2, guess);
    assertThatThrownBy(() -> host.throwing(client, new IllegalStateException("storage")))
        .hasMessage("storage");
    guess.run();

    assertThatThrownBy(() -> host.throwing(client, null))
        .isInstanceOf(SecurityException.class)
        .hasMessageStartingWith(
            "{\"code\":\"INVALID_REQUEST\",\"message\":\""
                + Calls.LOCKED
                + "\",\"retryable\":true,\"retryAfterMs\":");
  }

  @Test
  void headerMayReadSeveralArguments() {
    Map<String, String> forwarded = Map.of("http.X-Forwarded-For", "198.51.100.9, " + client);
    repeat(3, () -> assertThat(host.proxied("10.0.0.5", forwarded, "http.")).isZero());

    assertThat(host.proxied(client, Map.of(), "")).isBetween(290, 300);
    assertThat(host.proxied("198.51.100.9", Map.of(), "")).isZero();
  }

  @Test
  void loopbackAndAllowedClientsAreNeverLocked() {
    repeat(15, () -> host.login("127.0.0.1", null, () -> false));
    repeat(15, () -> host.login("192.0.2.9", null, () -> false));

    assertThat(host.checks).hasValue(30);
  }

  @Test
  void shadowRefusesNothing() {
    repeat(10, () -> host.shadowed(client));

    assertThat(host.checks).hasValue(10);
  }

  private void login(String user, Boolean verdict) {
    host.login(client, user, () -> verdict);
  }
}
