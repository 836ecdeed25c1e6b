package dev.weir.routes;

import static dev.weir.routes.DoorFixture.ATTEMPTS;
import static dev.weir.routes.DoorFixture.assertCutOff;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Routes that also serve other requests or other tenants, in an application with no hashing
 * library. It accepts any request that has the word "right", so only the entry can tell what was
 * proved.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SharedRoutesIT {
  private static final String CONFIG =
      """
      {
        gateway: { trustedProxies: ["127.0.0.1"], auth: { rateLimit: { maxAttempts: 5 } } },
        logins: [
          { route: "POST /door/token", when: "field('grant_type') == 'password'",
            account: "username", credential: "password", right: 200 },
          { route: "POST /door/tenants", account: ["tenant", "user"], credential: "pass", right: 200 },
          { route: "POST /door/rpc", account: "variables.user", credential: "variables.pass",
            right: "json(body).ok == true" },
        ],
      }
      """;
  private static final int MANY = 4 * ATTEMPTS;

  @AutoClose
  private final Site site =
      new Site(
          Jvm.mainClass("com.example.routes.jdk.JdkDoors", Site.jar("jdk")).agentConfig(CONFIG),
          "");

  private int networks;

  @Test
  void aRefreshIsNoLoginOfTheUserThatItNames() {
    Http home = stranger();
    Http guesser = stranger();
    assertThat(grant(home, "bob", "right").status()).isEqualTo(200);

    assertCutOff(
        i -> {
          assertThat(refresh(guesser, "right&username=bob&password=junk")).isEqualTo(200);
          return grant(guesser, "bob", "guess" + i);
        });

    assertThat(grant(guesser, "bob", "right").status()).isEqualTo(429);
    assertThat(grant(home, "bob", "right").status()).isEqualTo(200);
  }

  @Test
  void staleRefreshesGetNoOneRefused() {
    Http office = stranger();
    for (int i = 0; i < MANY; i++) {
      assertThat(refresh(office, "stale&username=cy&password=junk" + i)).isEqualTo(401);
    }

    assertThat(refresh(office, "right")).isEqualTo(200);
    assertThat(grant(office, "cy", "right").status()).isEqualTo(200);
  }

  @Test
  void oneTenantsAdminBuysNoGuessesAtAnothersAndIsNotLockedOut() {
    Http home = stranger();
    assertThat(admin(home, "acme", "right").status()).isEqualTo(200);

    assertCutOff(
        i -> {
          Http guesser = stranger();
          assertThat(admin(guesser, "evil", "right").status()).isEqualTo(200);
          return admin(guesser, "acme", "admin" + i);
        });

    assertThat(admin(stranger(), "evil", "right").status()).isEqualTo(200);
    assertThat(admin(home, "acme", "right").status()).isEqualTo(200);
  }

  @Test
  void queriesOnTheUrlOfALoginAreNeverCountedOrRefused() {
    Http office = stranger();
    for (int i = 0; i < MANY; i++) {
      assertThat(graphql(office, "'user':'dee','page':" + i).status()).isEqualTo(200);
    }
    assertThat(graphql(office, "'user':'dee','pass':'right'").status()).isEqualTo(200);
    Http guesser = stranger();

    assertCutOff(i -> graphql(guesser, "'user':'dee','pass':'dee" + i + "'"));

    assertThat(graphql(guesser, "'user':'dee','page':1").status()).isEqualTo(200);
  }

  private static Reply grant(Http client, String user, String password) {
    return client.postForm(
        "/door/token", "grant_type=password&username=" + user + "&password=" + password);
  }

  private static int refresh(Http client, String token) {
    return client
        .postForm("/door/token", "grant_type=refresh_token&refresh_token=" + token)
        .status();
  }

  private static Reply admin(Http client, String tenant, String password) {
    return client.postForm("/door/tenants", "tenant=" + tenant + "&user=admin&pass=" + password);
  }

  private static Reply graphql(Http client, String variables) {
    String body = "{'query':'...','variables':{" + variables + "}}";
    return client
        .header("Content-Type", "application/json")
        .post("/door/rpc", body.replace('\'', '"'));
  }

  /** Each is in a network of its own. Its address is header text, never dialled. */
  private Http stranger() {
    return site.local().forwardedFor("198.18." + ++networks + ".1");
  }
}
