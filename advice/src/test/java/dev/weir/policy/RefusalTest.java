package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  private final Host host = new Host("");

  @Test
  void auth() {
    assertThat(host.auth().refusal(297_000 * MILLI).json())
        .isEqualTo(
            """
            {"code":"INVALID_REQUEST",\
            "message":"unauthorized: too many failed authentication attempts (retry later)",\
            "retryable":true,"retryAfterMs":297000,"details":{"code":"AUTH_RATE_LIMITED",\
            "authReason":"rate_limited","recommendedNextStep":"wait_then_retry"}}""");
  }

  @Test
  void controlPlane() {
    assertThat(host.budget("controlPlane").refusal(34_539 * MILLI, "config.patch", null).json())
        .isEqualTo(
            """
            {"code":"UNAVAILABLE","message":"rate limit exceeded for config.patch; retry after 35s",\
            "retryable":true,"retryAfterMs":34539,\
            "details":{"method":"config.patch","limit":"30 per 60s"}}""");
  }

  @Test
  void theOthersAreAMessageAlone() {
    assertThat(host.hooks().refusal(1).payload()).isEqualTo(Map.of("message", "Too Many Requests"));
    assertThat(host.budget("acpSessions").refusal(6500 * MILLI, "newSession", null).payload())
        .isEqualTo(
            Map.of(
                "message",
                "ACP session creation rate limit exceeded for newSession; retry after 7s."));
    assertThat(((CooldownLimit) host.limit("restart")).deferral(2000 * MILLI, "restart"))
        .hasToString("restart is deferred; it runs in 2s or later");
  }

  @Test
  void aUsersBudgetNamesItsOwnNumbers() {
    host.reload(
        "limits: { own: { kind: 'budget', maxCalls: 5, windowMs: 1500, per: [] } }",
        "{ method: 'a.B#c', limit: 'own' }");

    assertThat(host.budget("own").refusal(1, null, null).payload())
        .containsEntry("details", Map.of("method", "unknown", "limit", "5 per 1.5s"));
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1000001, 2, 1", "1000000000, 1000, 1", "1000000001, 1001, 2"})
  void waitsAreRoundedUp(long nanos, long millis, long seconds) {
    Refusal refusal = host.auth().refusal(nanos);

    assertThat(refusal.retryAfterMs()).isEqualTo(millis);
    assertThat(refusal.retryAfterSeconds()).isEqualTo(seconds);
  }

  @Test
  void aClientsOperationNameIsCutAndMadeVisible() {
    String name = "é\r\n\u202e\ud800.\u2028\u2029" + "x".repeat(500);

    assertThat(host.budget("controlPlane").refusal(1, name, null).message())
        .isEqualTo("rate limit exceeded for é????.??" + "x".repeat(120) + "; retry after 1s");
  }
}
