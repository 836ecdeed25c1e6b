package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What budgets do with the values of a request, with plans and with costs, on every stack. */
abstract class QuotaContract extends PlaceContract {
  private static final String FORM = "application/x-www-form-urlencoded";

  QuotaContract(String module, String base, String... options) {
    super(module, base, options);
  }

  @Test
  void aSegmentIsOneKeyOnEachOfItsRoutesAndInEverySpelling() {
    assertThat(get(site.newClient(), "/open/t/globex/a").header(REMAINING)).isEqualTo("0");

    assertThat(Stream.of("/open/t/globex/b", "/open/t/%67lobex/a", "/open/v2/t/globex"))
        .allSatisfy(path -> assertThat(get(site.newClient(), path).status()).isEqualTo(429));
    assertThat(get(site.newClient(), "/open/t/initech/a").status()).isNotEqualTo(429);
  }

  @Test
  void aCallerWhoCannotSignInSpendsNothingOfATenants() {
    Http stranger = site.newClient().basic("una", "wrong");
    assertThat(get(stranger, "/user/t/umbrella").status()).isEqualTo(401);

    assertThat(get(site.newClient(), "/open/t/umbrella/a").status()).isNotEqualTo(429);
  }

  @Test
  void aNewPlanAppliesAtOnceAndAnOverrideOutranksIt() {
    Http client = site.newClient();
    Http pro = client.header("Cookie", "plan=pro");
    get(client.header("Cookie", "plan=unknown"), "/open/t/hooli/a");
    assertThat(get(client, "/open/t/hooli/a").status()).isEqualTo(429);

    Reply upgraded = get(pro, "/open/t/hooli/a");
    assertThat(upgraded.header("RateLimit-Policy")).isEqualTo("\"tenants\";q=3");
    assertThat(upgraded.header("RateLimit")).matches("\"tenants\";a=1;w=\\d+");
    assertThat(get(pro, "/open/t/acme/a").header("X-RateLimit-Limit")).isEqualTo("2");
  }

  @Test
  void aFieldIsOneKeyInAFormOrInJsonFromAnyAddress() {
    assertThat(forgot(FORM, "email=Ann%40example.com").header(REMAINING)).isEqualTo("1");
    assertThat(forgot("application/json", "{\"email\":\"ann@example.com\"}").header(REMAINING))
        .isEqualTo("0");

    assertThat(forgot(FORM, "email=ANN%40example.com").status()).isEqualTo(429);
    assertThat(forgot(FORM, "email=bea%40example.com").header(REMAINING)).isEqualTo("1");
  }

  @Test
  void aSecondValueBuysNoNewCountAndSpendsNobodysOwn() {
    forgot(FORM, "email=x1&email=cy");
    forgot(FORM, "email=x2&email=cy");

    assertThat(forgot(FORM, "email=x3&email=cy").status()).isEqualTo(429);
    assertThat(forgot(FORM, "email=cy").header(REMAINING)).isEqualTo("1");
  }

  @Test
  void aCallCostsWhatItsResponseSaysAndIsAdmittedWhileAnythingIsLeft() {
    Http client = site.newClient();
    Reply first = get(client.header("Cookie", "n=4"), "/open/work");
    assertThat(first.header("RateLimit-Policy")).isEqualTo("\"work\";q=10;w=3600");
    assertThat(get(client.header("Cookie", "n=none"), "/open/work").header(REMAINING))
        .isEqualTo("5");

    assertThat(get(client.header("Cookie", "n=50"), "/open/work").header(REMAINING)).isEqualTo("4");
    assertThat(get(client, "/open/work").status()).isEqualTo(429);
  }

  @Test
  void anErrorMayCostNothing() {
    Http client = site.newClient();
    assertThat(get(client, "/open/work?fail").status()).isEqualTo(500);

    assertThat(get(client, "/open/work").header(REMAINING)).isEqualTo("9");
  }

  @Test
  void aNetworkIsOneKeyAndItsNeighbourAnother() {
    assertThat(Stream.of("198.51.100.1", "198.51.100.2", "198.51.101.1"))
        .map(address -> get(site.local().forwardedFor(address), "/open/net").status())
        .containsExactly(200, 429, 200);
  }

  private Reply forgot(String type, String body) {
    return site.newClient().header("Content-Type", type).post(base + "/open/forgot", body);
  }
}
