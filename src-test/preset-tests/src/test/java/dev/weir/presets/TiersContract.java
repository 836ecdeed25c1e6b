package dev.weir.presets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code examples/tiers.json}, on an application of {@link BearerContract}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class TiersContract {
  private static final int FREE = 10;
  private static final int TENANT = 15;
  private static final String PAGE = "/bearer/page";
  private static final String REMAINING = "X-RateLimit-Remaining";

  private static final String NESTED =
      "nested: { kind: 'budget', routes: ['/bearer/**'], per: ['user'], windowMs: 60000, maxCalls: 5000,"
          + " plan: 'claim:app.roles', plans: { pro: 6000, max: 7000 } },";

  @AutoClose private final StockApplication app;

  protected TiersContract(Jvm application) throws IOException {
    String example = Files.readString(Project.file("examples/tiers.json"));
    app =
        StockApplication.start(
            application.agentConfig(
                example
                    .replace("/api/", "/bearer/")
                    .replace("10000,", TENANT + ",")
                    .replace("limits: {", "limits: {" + NESTED)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'sub':'ann','tenant':'a','plan':'free'",
        "'sub':'bea','tenant':'b','plan':'gold'",
        "'sub':'cy','tenant':'c'"
      })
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
  void anErrorPageIsNoSecondCallAndAForgedTokenSpendsNothing() {
    Http user = client("'sub':'hal','tenant':'h'");
    assertThat(user.get(secondPage()).header(REMAINING)).isEqualTo("9");
    String forged = BearerContract.signed("x".repeat(32), "{\"sub\":\"hal\"}");
    assertThat(app.local().bearer(forged).get(PAGE).status()).isEqualTo(401);

    assertThat(user.get(PAGE).header(REMAINING)).isEqualTo("8");
  }

  @Test
  void aClaimMayBeNestedAndAListNamesItsBestPlan() {
    Http user = client("'sub':'jo','tenant':['j'],'app':{'roles':['pro','max','other']}");

    assertThat(user.get(PAGE).header("RateLimit-Policy")).contains("\"nested\";q=7000");
  }

  @Test
  void statusDoesNotTakeTokensForProofThatPasswordsAreGuarded() {
    client("'sub':'ida','tenant':'i'").get(PAGE);

    assertThat(status()).contains(": has seen tokens, but no password yet");
  }

  /** One that ends in an error page, where the application has such. */
  protected String secondPage() {
    return PAGE;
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
