package dev.weir.e2e.demo;

import static dev.weir.e2e.demo.DemoGateway.HOOK_TOKEN;
import static dev.weir.e2e.demo.DemoGateway.JSON;
import static dev.weir.e2e.demo.DemoGateway.LAPTOP_TOKEN;
import static dev.weir.e2e.demo.DemoGateway.TOKEN;
import static dev.weir.e2e.demo.GatewayClient.LIMITED;
import static dev.weir.e2e.demo.GatewayClient.MISMATCH;
import static dev.weir.e2e.demo.GatewayClient.OK;
import static dev.weir.e2e.demo.Repeat.times;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.harness.Http;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The lockouts and budgets of the worked example. Each test has client addresses of its own. */
class LimitsIT {
  private static DemoGateway gateway;

  @BeforeAll
  static void start() {
    gateway = DemoGateway.start();
  }

  @AfterAll
  static void stopAndReadTheLog() {
    gateway.close();
    assertThat(gateway.process().output())
        .doesNotContain("WARNING: ", "VM warning", "Exception", "0123456789");
  }

  @ParameterizedTest
  @EnumSource
  void theFirstCallPastTheAllowanceIsRefused(GuardedCall call) {
    assertThat(call.exceed(gateway).indexOf(true)).isEqualTo(call.allowance);
  }

  @Test
  void aLockoutRefusesEvenTheRightTokenWithTheDocumentedError() throws IOException {
    GatewayClient guesser = gateway.client("203.0.113.1");
    GuardedCall.WRONG_TOKEN.exceed(guesser);

    try (GatewaySocket socket = guesser.open("/")) {
      JsonNode answer = socket.call("connect", Map.of("auth", Map.of("token", TOKEN)));
      ObjectNode error = answer.withObject("/error");

      assertThat(error.remove("retryAfterMs").asLong()).isBetween(270_000L, 300_000L);
      assertThat(error)
          .isEqualTo(
              JSON.readTree(
                  """
                  { code: "INVALID_REQUEST", retryable: true,
                    message: "unauthorized: too many failed authentication attempts (retry later)",
                    details: { code: "AUTH_RATE_LIMITED", authReason: "rate_limited",
                               recommendedNextStep: "wait_then_retry" } }
                  """));
      assertThat(socket.awaitClose()).isEqualTo("1008 " + error.get("message").asText());
    }
    assertThat(gateway.client("203.0.113.2").tryToken(TOKEN)).isEqualTo(OK);
    gateway.process().awaitOutput(Pattern.compile(LIMITED + ".*203\\.0\\.113\\.1\\b"));
  }

  @Test
  void tokensPasswordsAndHttpShareOneCount() {
    GatewayClient guesser = gateway.client("203.0.113.3");
    times(4, () -> guesser.tryToken("wrong"));
    times(3, () -> guesser.verdict(Map.of("auth", Map.of("password", "wrong"))));
    assertThat(times(3, () -> guesser.invokeTool("wrong").status())).containsOnly(401);

    Http.Reply refusal = guesser.invokeTool(TOKEN);

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(Integer.parseInt(refusal.header("Retry-After"))).isBetween(270, 300);
    assertThat(refusal.body()).contains("\"type\":\"rate_limited\"");
    assertThat(guesser.http().bearer(TOKEN).get("/acp").status()).isEqualTo(429);
  }

  @Test
  void aRightTokenResetsTheCountAndAMissingOneChangesNothing() {
    GatewayClient client = gateway.client("203.0.113.4");
    times(9, () -> client.tryToken("wrong"));
    assertThat(client.tryToken(TOKEN)).isEqualTo(OK);
    assertThat(times(9, () -> client.tryToken("wrong"))).containsOnly(MISMATCH);

    assertThat(client.verdict(Map.of())).isEqualTo("AUTH_TOKEN_MISSING");
    assertThat(client.http().post("/tools/invoke", "{}").status()).isEqualTo(401);

    assertThat(times(2, () -> client.tryToken("wrong"))).containsExactly(MISMATCH, LIMITED);
  }

  @Test
  void aJunkDeviceTokenDoesNotHideAWrongSecret() {
    GatewayClient guesser = gateway.client("203.0.113.5");
    Map<String, ?> both = Map.of("auth", Map.of("token", "wrong", "deviceToken", "junk"));

    assertThat(times(10, () -> guesser.verdict(both))).doesNotContain(LIMITED, OK);

    assertThat(guesser.tryToken(TOKEN)).isEqualTo(LIMITED);
  }

  @Test
  void aDeviceLoginClearsNeitherSecretGuessesNorGuessesAtAnotherDevice() {
    GatewayClient guesser = gateway.client("203.0.113.6");
    times(9, () -> guesser.tryToken("wrong"));
    times(9, () -> guesser.verdict(device("phone", "wrong")));

    assertThat(guesser.verdict(device("laptop", LAPTOP_TOKEN))).isEqualTo(OK);

    assertThat(times(2, () -> guesser.tryToken("wrong"))).containsExactly(MISMATCH, LIMITED);
    assertThat(times(2, () -> guesser.verdict(device("phone", "wrong"))))
        .containsExactly("AUTH_DEVICE_TOKEN_MISMATCH", LIMITED);
  }

  @Test
  void eachScopeLocksOnItsOwn() {
    GatewayClient client = gateway.client("203.0.113.7");
    for (GuardedCall call :
        List.of(
            GuardedCall.WRONG_DEVICE_TOKEN,
            GuardedCall.WRONG_BOOTSTRAP_TOKEN,
            GuardedCall.NODE_PAIRING,
            GuardedCall.NODE_REAPPROVAL,
            GuardedCall.WATCH_CHALLENGE,
            GuardedCall.WRONG_TOKEN)) {
      assertThat(call.exceed(client).indexOf(true)).as(call.name()).isEqualTo(call.allowance);
    }
  }

  @Test
  void loopbackIsExemptButAWebPageOnItIsNot() {
    GatewayClient local = gateway.localClient();

    assertThat(GuardedCall.WRONG_TOKEN.exceed(local)).containsOnly(false);
    assertThat(GuardedCall.WRONG_TOKEN.exceed(local.header("Origin", "https://evil.example")))
        .endsWith(false, true);
    assertThat(local.tryToken(TOKEN)).isEqualTo(OK);
  }

  @Test
  void parallelGuessesGetTenChecksWhileParallelLoginsAllPass() {
    List<Integer> guesses = invokeInParallel(gateway.client("203.0.113.8").http().bearer("wrong"));
    List<Integer> logins = invokeInParallel(gateway.client("203.0.113.9").http().bearer(TOKEN));

    assertThat(guesses).containsOnly(401, 429);
    assertThat(Collections.frequency(guesses, 401)).isEqualTo(10);
    assertThat(logins).containsOnly(200);
  }

  @Test
  void hooksCountAMissingTokenButNotAWrongVerbAlsoOnLoopback() {
    Http local = gateway.localClient().http();
    assertThat(times(21, () -> local.get("/hooks/wake").status())).containsOnly(405);
    assertThat(times(20, () -> local.post("/hooks/wake", "{}").status())).containsOnly(401);

    Http.Reply refusal = gateway.localClient().postHook(HOOK_TOKEN);

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.body()).isEqualTo("Too Many Requests");
    assertThat(refusal.header("Content-Type")).startsWith("text/plain");
    assertThat(Integer.parseInt(refusal.header("Retry-After"))).isBetween(30, 60);
    assertThat(gateway.client("203.0.113.10").postHook(HOOK_TOKEN).status()).isEqualTo(200);
  }

  /** The added binding holds a failed check up, as a busy machine does now and then. */
  @Test
  void aFailureCountsBeforeItsClientHearsOfIt() throws Exception {
    String heldUp = "!result && $0.bearerToken() == 'slow' ? Thread.sleep(500L) : null";
    try (DemoGateway busy =
        DemoGateway.start(
            config ->
                config
                    .withArray("bindings")
                    .addObject()
                    .put("method", "dev.weir.demo.BearerAuth#admitHook")
                    .put("run", heldUp))) {
      GatewayClient client = busy.client("203.0.113.1");
      HttpRequest slow =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + busy.port() + "/hooks/wake"))
              .headers("X-Forwarded-For", "203.0.113.1", "Authorization", "Bearer slow")
              .POST(BodyPublishers.noBody())
              .build();
      // A connection of its own, since the server would finish it before the next on the same one.
      HttpClient.newHttpClient().send(slow, BodyHandlers.discarding());
      assertThat(client.postHook(HOOK_TOKEN).status()).isEqualTo(200);

      assertThat(times(20, () -> client.postHook("wrong").status())).containsOnly(401);
      assertThat(client.postHook("wrong").status()).isEqualTo(429);
    }
  }

  @Test
  void aRefusedWriteChangesNothingAndGetsTheDocumentedError() throws IOException {
    try (GatewaySocket admin = gateway.client("203.0.113.11").signIn()) {
      times(30, () -> admin.call("config.patch", Map.of("raw", "{\"theme\":\"dark\"}")));

      JsonNode error =
          admin.call("config.patch", Map.of("raw", "{\"theme\":\"red\"}")).get("error");

      long wait = error.get("retryAfterMs").asLong();
      assertThat(wait).isBetween(30_000L, 60_000L);
      assertThat(error)
          .isEqualTo(
              JSON.readTree(
                  """
                  { code: "UNAVAILABLE", retryable: true, retryAfterMs: %d,
                    message: "rate limit exceeded for config.patch; retry after %ds",
                    details: { method: "config.patch", limit: "30 per 60s" } }
                  """
                      .formatted(wait, (wait + 999) / 1000)));
      assertThat(admin.call("config.get").at("/payload/config/theme").asText()).isEqualTo("dark");
    }
  }

  @Test
  void aWriteBudgetBelongsToOneMethodAndDeviceAndOutlivesTheConnection() {
    GatewayClient client = gateway.client("203.0.113.12");
    GuardedCall.CONTROL_PLANE_WRITE.exceed(client);

    try (GatewaySocket laptop = client.signIn();
        GatewaySocket phone = client.signIn("phone", "operator.admin")) {
      assertThat(outcome(laptop.call("update.run"))).isEqualTo("UNAVAILABLE");
      assertThat(outcome(laptop.call("worktrees.create", Map.of("name", "fix")))).isEqualTo(OK);
      assertThat(outcome(phone.call("update.run"))).isEqualTo(OK);
      assertThat(times(31, () -> outcome(laptop.call("health")))).containsOnly(OK);
    }
  }

  @Test
  void forbiddenWritesSpendNothing() {
    GatewayClient client = gateway.client("203.0.113.13");
    try (GatewaySocket reader = client.signIn("laptop", "operator.read")) {
      assertThat(times(31, () -> outcome(reader.call("update.run")))).containsOnly("FORBIDDEN");
    }

    assertThat(GuardedCall.CONTROL_PLANE_WRITE.exceed(client).indexOf(true)).isEqualTo(30);
  }

  @Test
  void oneTranslatorsWaysToCreateASessionShareABudgetAndResumingIsFree() {
    try (GatewaySocket editor = gateway.localClient().openAcp();
        GatewaySocket another = gateway.localClient().openAcp()) {
      assertThat(times(5, () -> load(editor, "mine"))).allMatch(answer -> answer.has("result"));
      assertThat(times(119, () -> editor.call("session/new"))).allMatch(a -> a.has("result"));

      assertSessionRefused(editor.call("session/new"), "newSession");
      assertSessionRefused(load(editor, "unknown"), "loadSession");
      assertThat(load(editor, "mine").has("result")).isTrue();
      assertThat(another.call("session/new").has("result")).isTrue();
    }
  }

  private static void assertSessionRefused(JsonNode answer, String method) {
    assertThat(answer.at("/error/code").asInt()).isEqualTo(-32603);
    assertThat(answer.at("/error/message").asText())
        .matches(
            "ACP session creation rate limit exceeded for " + method + "; retry after \\d+s\\.");
  }

  private static JsonNode load(GatewaySocket editor, String sessionId) {
    return editor.call("session/load", Map.of("sessionId", sessionId));
  }

  private static String outcome(JsonNode answer) {
    return answer.path("ok").asBoolean() ? OK : answer.at("/error/code").asText();
  }

  private static Map<String, ?> device(String id, String token) {
    return Map.of("device", Map.of("id", id), "auth", Map.of("deviceToken", token));
  }

  private static List<Integer> invokeInParallel(Http http) {
    return times(64, () -> http.sendAsync("POST", "/tools/invoke", "{}")).stream()
        .map(CompletableFuture::join)
        .map(Http.Reply::status)
        .toList();
  }
}
