package dev.weir.presets.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Project;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.BearerContract;
import dev.weir.presets.StockApplication;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TiersExampleIT {
  private static final int FREE = 10;
  private static final int TENANT = 15;
  private static final String PAGE = "/bearer/page";
  private static final String REMAINING = "X-RateLimit-Remaining";

  @AutoClose
  private final StockApplication app =
      StockApplication.start(
          Boot.SERVLET_BOOT3.forwarding("none").agentConfig(Project.file("examples/tiers.json")));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"'sub':'ann','plan':'free'", "'sub':'bea','plan':'gold'", "'sub':'cy'"})
  void anyPlanButThePaidOneHasTheFreeBudget(String claims) {
    Http user = client(claims);
    assertThat(user.get(PAGE).header(REMAINING)).isEqualTo("9");
    assertThat(statuses(user, FREE - 1)).containsOnly(200);

    Reply refusal = user.get(PAGE);
    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("Retry-After")).asInt().isBetween(1, 60);
  }

  @Test
  void freeUsersShareTheirTenantsBudgetAndNoOneElseDoes() {
    Http greedy = client("'sub':'dee','tenant':'acme'");
    assertThat(statuses(greedy, 3 * FREE)).filteredOn(status -> status == 200).hasSize(FREE);

    Http colleague = client("'sub':'eve','tenant':'acme'");
    assertThat(statuses(colleague, TENANT - FREE)).containsOnly(200);
    assertThat(statuses(colleague, 1)).containsOnly(429);

    assertThat(statuses(client("'sub':'fay','tenant':'acme','plan':'paid'"), 3 * FREE))
        .containsOnly(200);
    assertThat(statuses(client("'sub':'gus','tenant':'globex'"), FREE)).containsOnly(200);
    assertThat(status()).contains("tenant=acme");
  }

  @Test
  void anErrorPageIsNoSecondCallAndARequestWithoutATokenIsNone() {
    Http user = client("'sub':'hal'");
    assertThat(user.get("/bearer/missing").status()).isEqualTo(404);

    assertThat(user.get(PAGE).header(REMAINING)).isEqualTo("8");
    assertThat(app.local().get("/public").header(REMAINING)).isNull();
  }

  @Test
  void statusDoesNotTakeTokensForProofThatPasswordsAreGuarded() {
    client("'sub':'ida'").get(PAGE);

    assertThat(status()).contains("spring-security: has seen tokens, but no password yet");
  }

  private String status() {
    return WeirCommand.run("status", "--check", "" + app.process().pid()).requireSuccess().out();
  }

  private Http client(String claims) {
    return app.local()
        .bearer(BearerContract.signed(BearerContract.KEY, "{" + claims.replace('\'', '"') + "}"));
  }

  private static List<Integer> statuses(Http client, int times) {
    return Stream.generate(() -> client.get(PAGE).status()).limit(times).toList();
  }
}
