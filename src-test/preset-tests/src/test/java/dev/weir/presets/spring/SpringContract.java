package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.presets.BearerContract;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shared contract, and what both Spring presets promise beyond it. */
abstract class SpringContract extends PresetContract implements FormContract, BearerContract {
  private final Boot boot;
  private final String strategy;

  SpringContract(Boot boot, String strategy) {
    this.boot = boot;
    this.strategy = strategy;
  }

  @Override
  protected String preset() {
    return boot.preset();
  }

  @Override
  protected Jvm application() {
    return boot.forwarding(strategy);
  }

  /** The form has a failure handler of the application's own. */
  @Override
  public FormRoute form() {
    return new FormRoute("/form/page", "/form/login", "username", "password");
  }

  @Override
  protected List<Route> routes() {
    return List.of(BASIC, form());
  }

  @Test
  void refusalCarriesTheDocumentedError() {
    Http client = app().newClient();
    BASIC.guess(client, "alice", MAX_ATTEMPTS);

    Reply refusal = BASIC.attempt(client, "alice", "guess");
    assertThat(refusal.header("Content-Type")).startsWith("application/json");
    assertThat(refusal.body()).contains("\"AUTH_RATE_LIMITED\"", "\"retryAfterMs\"");
  }

  @Test
  void unknownUserIsAGuessAndADisabledOneIsNot() {
    Http client = app().newClient();
    BASIC.guess(client, "alice", MAX_ATTEMPTS - 1);
    assertThat(BASIC.attempt(client, "carol", Route.passwordOf("carol")).status()).isEqualTo(401);

    BASIC.guess(client, "nobody", 1);
    BASIC.assertLocked(client);
  }

  @Test
  void unknownOpaqueTokensLockAndAnOutageDoesNot() {
    Http client = app().newClient();
    Http guesser = client.bearer("guess");
    Http alice = client.bearer("alice-token");
    app().store(Store.DOWN);
    assertThat(alice.get("/opaque/page").status()).isIn(401, 500);
    app().store(Store.UP);

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      Route.assertPrivate(alice.get("/opaque/page"));
      assertThat(guesser.get("/opaque/page").status()).isEqualTo(401);
    }
    Route.assertRefused(alice.get("/opaque/page"));
  }

  @Test
  void slowResponsesToABearerTokenHoldNoSlot() {
    Http alice = app().newClient().bearer(VALID);
    List<CompletableFuture<Reply>> replies =
        Stream.generate(() -> alice.sendAsync("GET", "/bearer/slow", "")).limit(50).toList();

    replies.forEach(reply -> Route.assertPrivate(reply.join()));
  }

  /**
   * A servlet finishes the abandoned checks, which lock the address. WebFlux cancels them, and they
   * keep their slots, so there the last request is refused only when it has waited in vain.
   */
  void assertDisconnectingEarnsNoFreeGuess() throws IOException {
    String address = app().newAddress();
    app().store(Store.HELD);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      abandonGuess(address);
    }
    app().store(Store.UP);
    int checks = app().passwordChecks();

    BASIC.assertLocked(app().local().forwardedFor(address));
    assertThat(app().passwordChecks()).isEqualTo(checks);
  }

  private void abandonGuess(String address) throws IOException {
    int checks = app().passwordChecks();
    String request =
        """
        GET /basic/page HTTP/1.1\r
        Host: localhost\r
        X-Forwarded-For: %s\r
        Authorization: Basic %s\r
        \r
        """
            .formatted(address, Base64.getEncoder().encodeToString("alice:guess".getBytes(UTF_8)));
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), app().port())) {
      socket.getOutputStream().write(request.getBytes(UTF_8));
      Eventually.until("the check has begun", () -> app().passwordChecks() > checks);
    }
  }
}
