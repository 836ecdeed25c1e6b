package dev.weir.bindings;

import static dev.weir.bindings.Calls.assertLocked;
import static dev.weir.bindings.Calls.newAddress;
import static dev.weir.bindings.Calls.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.harness.Eventually;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NestingIT {
  private final Host host = new Host();
  private final String client = newAddress();

  static class Base {
    boolean check(String peer, boolean right) {
      return right;
    }
  }

  static class Derived extends Base {
    boolean overrules;

    @Override
    boolean check(String peer, boolean right) {
      return super.check(peer, right) || overrules;
    }
  }

  static class Host {
    Boolean swallow(String peer) {
      new Base().check(peer, false);
      return null;
    }

    String serve(String peer, Runnable request) {
      try {
        request.run();
        return "200";
      } catch (RuntimeException e) {
        throw new IllegalStateException("wrapped by the host", e);
      }
    }

    void forward(String claimedPeer, Runnable request) {
      request.run();
    }

    void broken(String peer, Runnable request) {
      request.run();
    }

    boolean password(boolean right) {
      return right;
    }

    void filter(String peer, Runnable chain) {
      chain.run();
    }

    void onFailure(String peer, String user) {}

    void onSuccess(String user, Runnable restOfRequest) {
      restOfRequest.run();
    }

    String ordered(String peer) {
      return "body";
    }
  }

  @Test
  void superCallIsOneAttempt() {
    repeat(3, () -> new Derived().check(client, false));

    assertLocked(() -> new Derived().check(client, true));
  }

  @Test
  void outerVerdictPrevails() {
    Derived lenient = new Derived();
    lenient.overrules = true;

    repeat(10, () -> assertThat(lenient.check(client, false)).isTrue());
  }

  @Test
  void innerVerdictCountsWhenTheOuterHasNone() {
    repeat(3, () -> host.swallow(client));

    assertLocked(() -> host.swallow(client));
  }

  @Test
  void rememberingMethodAnswersARefusalInsideIt() {
    repeat(3, () -> assertThat(host.serve(client, () -> host.password(false))).isEqualTo("200"));

    assertThat(host.serve(client, () -> host.password(true)))
        .matches("429 " + client + " (300|29.)");
    assertThat(host.serve(newAddress(), () -> host.password(true))).isEqualTo("200");
  }

  @Test
  void innerRememberCanKeepTheOuterValue() {
    repeat(
        3, () -> host.serve(client, () -> host.forward(newAddress(), () -> host.password(false))));

    assertThat(host.serve(client, () -> host.password(true))).startsWith("429");
  }

  @Test
  void otherExceptionsPassARememberingMethod() {
    assertThatThrownBy(() -> host.serve(client, () -> Integer.parseInt("x")))
        .hasMessage("wrapped by the host");
  }

  @Test
  void valueThatCouldNotBeRememberedDoesNotOpenTheGate() {
    repeat(3, () -> host.broken(newAddress(), () -> host.password(false)));

    assertLocked(() -> host.broken(newAddress(), () -> host.password(true)));
  }

  @Test
  void reportsJoinTheGateOnTheirThreadAndClearByAccount() {
    repeat(2, () -> host.filter(client, () -> host.onFailure(newAddress(), "admin")));
    host.filter(client, () -> host.onSuccess("admin", () -> {}));
    repeat(2, () -> host.filter(client, () -> host.onFailure(null, "admin")));
    host.filter(client, () -> host.onSuccess("guest", () -> {}));
    host.filter(client, () -> host.onFailure(null, "admin"));

    assertLocked(() -> host.filter(client, () -> {}));
  }

  @Test
  void reportWithoutAGateCountsForItsOwnAddress() {
    repeat(3, () -> host.onFailure(client, "admin"));

    assertLocked(() -> host.filter(client, () -> {}));
  }

  @Test
  void slotIsNotHeldForTheRestOfTheRequest() {
    CompletableFuture<Void> response = new CompletableFuture<>();
    AtomicInteger responding = new AtomicInteger();
    Runnable slowPage =
        () -> {
          responding.incrementAndGet();
          response.join();
        };
    var requests =
        Calls.startAll(
            20,
            () ->
                host.serve(
                    client, () -> host.filter(client, () -> host.onSuccess("admin", slowPage))));

    Eventually.until("all responses are under way", () -> responding.get() == 20);
    response.complete(null);
    assertThat(Calls.joinAll(requests)).containsOnly("200");
  }

  @Test
  void bindingsOnOneMethodRunInFileOrder() {
    repeat(2, () -> assertThat(host.ordered(client)).isEqualTo("body"));

    assertThat(host.ordered(client)).isEqualTo("first");
  }
}
