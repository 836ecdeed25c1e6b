package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Ways of combining checks in which one verdict could hide, excuse or clear another. */
class FreeGuessIT {
  private final Host host = new Host();
  private final String client = newAddress();

  static class Host {
    boolean connect(String peer) {
      return token(peer);
    }

    boolean token(String peer) {
      return false;
    }

    boolean anyOf(String peer, BooleanSupplier checks) {
      return checks.getAsBoolean();
    }

    boolean password(String peer, String user, boolean right) {
      return right;
    }

    Boolean blocking(String peer, Supplier<Boolean> check) {
      return check.get();
    }

    CompletableFuture<Boolean> later(String peer, CompletableFuture<Boolean> verdict) {
      return verdict;
    }

    Future<Boolean> plainFuture(String peer) {
      return CompletableFuture.completedFuture(false);
    }

    void start(String peer, Object connection, String user) {}

    void finish(Object connection, boolean right) {}

    void failed(Object connection, String peer) {}

    void session(String peer, boolean cached) {}
  }

  @Test
  void lockedCredentialDoesNotHideTheNext() {
    repeat(3, () -> host.token(client));
    repeat(3, () -> host.connect(client));

    assertLocked(() -> host.connect(client));
  }

  @Test
  void validTokenDoesNotExcuseAWrongPassword() {
    repeat(
        3,
        () ->
            host.anyOf(
                client, () -> Boolean.logicalOr(host.password(client, "admin", false), true)));

    assertLocked(() -> host.anyOf(client, () -> true));
  }

  @Test
  void secondStoreThatKnowsTheAccountExcusesTheFirst() {
    BooleanSupplier stores =
        () -> host.password(client, "admin", false) || host.password(client, "admin", true);

    repeat(10, () -> assertThat(host.anyOf(client, stores)).isTrue());
  }

  @Test
  void lateVerdictInsideASynchronousGateCounts() {
    CompletableFuture<Boolean> verdict = new CompletableFuture<>();
    repeat(3, () -> host.blocking(client, () -> host.later(client, verdict).getNow(null)));
    verdict.complete(false);

    assertLocked(() -> host.blocking(client, () -> true));
  }

  @Test
  void gateThatWaitsForAnAsynchronousOneTakesOneSlotAndCountsOnce() {
    CompletableFuture<Boolean> right = new CompletableFuture<>();
    var logins =
        Calls.startAll(10, () -> host.blocking(client, () -> host.later(client, right).join()));
    right.complete(true);
    assertThat(Calls.joinAll(logins)).containsOnly(true);

    repeat(
        3,
        () ->
            host.blocking(
                client, () -> host.later(client, CompletableFuture.completedFuture(false)).join()));
    assertLocked(() -> host.blocking(client, () -> true));
  }

  @Test
  void methodThatIsDeclaredToReturnAFutureIsAwaited() {
    repeat(3, () -> host.plainFuture(client));

    assertThatThrownBy(host.plainFuture(client)::get).hasRootCauseMessage(Calls.LOCKED);
  }

  @Test
  void laterSuccessOnAConnectionClearsNoAccount() {
    Object connection = new Object();
    repeat(
        3,
        () -> {
          host.start(client, connection, "admin");
          host.finish(connection, false);
          host.finish(connection, true);
        });

    assertLocked(() -> host.start(client, connection, "admin"));
  }

  @Test
  void overlappingAttemptsOnAConnectionLoseNoSlot() {
    Object connection = new Object();
    repeat(
        20,
        () -> {
          repeat(3, () -> host.start(client, connection, "admin"));
          repeat(3, () -> host.finish(connection, true));
        });
    repeat(3, () -> host.start(client, connection, "admin"));
    repeat(3, () -> host.finish(connection, false));

    assertLocked(() -> host.start(client, connection, "admin"));
  }

  @Test
  void reportsOutOfOrderClearNoOtherAccount() {
    Object connection = new Object();
    host.start(client, connection, "admin");
    host.finish(connection, false);
    host.start(client, connection, "admin");
    host.start(client, connection, "guest");
    host.finish(connection, true);
    host.finish(connection, false);
    host.start(client, connection, "admin");
    host.finish(connection, false);

    assertLocked(() -> host.start(client, connection, "admin"));
  }

  @Test
  void pooledObjectDoesNotBlameItsPreviousClient() {
    Object pooled = new Object();
    host.start(client, pooled, "admin");
    host.finish(pooled, true);
    String next = newAddress();
    repeat(3, () -> host.failed(pooled, next));

    host.start(client, new Object(), "admin");
    assertLocked(() -> host.start(next, pooled, "admin"));
  }

  @Test
  void callWhoseWhenFailedResetsNothing() {
    List.of(false, false, true, false).forEach(cached -> host.session(client, cached));

    assertLocked(() -> host.session(client, false));
  }
}
