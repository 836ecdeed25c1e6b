package dev.weir.presets.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Project;
import dev.weir.presets.Nginx;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebhookExampleIT {
  private static final int MAX_FAILURES = 20;
  private static final String TOKEN = "hook-token";

  @AutoClose
  private final StockApplication app =
      StockApplication.start(
          Boot.SERVLET_BOOT4
              .forwarding("native")
              .agentConfig(Project.file("examples/spring-mvc-webhook.json")));

  @Test
  void wrongAndMissingTokensLockOnlyThatClientOutOfOnlyTheHook() {
    Http client = app.newClient();
    guess(client, MAX_FAILURES - 1);
    assertThat(client.post("/hooks/deploy", "").status()).isEqualTo(401);

    Reply refusal = deliver(client, TOKEN);
    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("Retry-After")).asInt().isBetween(1, 60);
    assertThat(refusal.header("Content-Type")).startsWith("text/plain");
    assertThat(refusal.body()).isEqualTo("Too Many Requests");
    assertThat(deliver(app.newClient(), TOKEN).status()).isEqualTo(200);
    Route.basic("/basic/page").assertAdmits(client, "alice");
  }

  @Test
  void rightTokenResetsTheCount() {
    Http client = app.newClient();
    for (int round = 0; round < 2; round++) {
      guess(client, MAX_FAILURES - 1);
      assertThat(deliver(client, TOKEN).status()).isEqualTo(200);
    }
  }

  @Test
  void parallelGuessesReachTheControllerTwentyTimes() {
    Http guesser = app.newClient().header("X-Hook-Token", "guess");
    var replies =
        Stream.generate(() -> guesser.sendAsync("POST", "/hooks/deploy", "")).limit(100).toList();

    assertThat(replies.stream().map(reply -> reply.join().status()))
        .containsOnly(401, 429)
        .filteredOn(status -> status == 401)
        .hasSize(MAX_FAILURES);
  }

  @Test
  void forgedHeaderThroughNginxPicksNoKey() {
    try (Nginx nginx = Nginx.inFrontOf(app.port())) {
      Http guesser = nginx.clientAt("10.0.0.7");
      String victim = app.newAddress();
      guess(guesser.forwardedFor(victim), MAX_FAILURES);

      assertThat(deliver(guesser, TOKEN).status()).isEqualTo(429);
      assertThat(deliver(nginx.clientAt(victim), TOKEN).status()).isEqualTo(200);
    }
  }

  private static void guess(Http client, int times) {
    for (int i = 1; i <= times; i++) {
      assertThat(deliver(client, "guess").status()).as("status of guess %d", i).isEqualTo(401);
    }
  }

  private static Reply deliver(Http client, String token) {
    return client.header("X-Hook-Token", token).post("/hooks/deploy", "");
  }
}
