package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.LDAPException;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.presets.Directory;
import dev.weir.presets.Fresh;
import dev.weir.presets.Route;
import dev.weir.presets.StockApplication;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spring Authorization Server's client secrets, and providers that come before an LDAP one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AuthorizationServerIT {
  private static final String GRANT = "grant_type=client_credentials";
  private static final Route LOCAL_FIRST = Route.basic("/local/page");

  @AutoClose private final Directory directory = new Directory();

  @AutoClose
  private final StockApplication app =
      StockApplication.start(
          Boot.AUTHORIZATION_BOOT4
              .forwarding("none")
              .options(directory.option())
              .agentConfig(
                  "{ presets: ['spring-security'], gateway: { trustedProxies: ['127.0.0.1'] } }"));

  AuthorizationServerIT() throws LDAPException {}

  @AfterEach
  void restoreDirectory() throws LDAPException {
    directory.start();
    assertThat(app.process().stderr()).doesNotContain("weir ERROR");
  }

  @Test
  void wrongSecretsInHeaderAndFormShareOneLockout() {
    Http client = app.newClient();
    for (int i = 0; i < MAX_ATTEMPTS / 2; i++) {
      assertThat(inHeader(client, "client1", Fresh.guess()).status()).isEqualTo(401);
      assertThat(inForm(client, "client1", Fresh.guess()).status()).isEqualTo(401);
    }

    Route.assertRefused(inHeader(client, "client1", "client1-password"));
    Route.assertRefused(inForm(client, "client1", "client1-password"));
    assertThat(inForm(app.newClient(), "client1", "client1-password").body())
        .contains("access_token");
  }

  @Test
  void clientThatHasGotATokenIsServedThoughItsAddressIsLocked() {
    Http client = app.newClient();
    assertThat(inHeader(client, "client2", "client2-password").body()).contains("access_token");
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(inHeader(client, "unknown", Fresh.guess()).status()).isEqualTo(401);
    }

    Route.assertRefused(inHeader(client, "client3", "client3-password"));
    assertThat(inHeader(client, "client2", "client2-password").body()).contains("access_token");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/local/page", "/own/page"})
  void outageOfTheDirectoryDoesNotOpenLocalUsersToGuessing(String page) {
    Http client = app.newClient();
    directory.close();

    Route.basic(page).guess(client, Fresh.user(), MAX_ATTEMPTS);
    Route.basic(page).assertLocked(client);
  }

  @Test
  void directorysUsersAreNoGuessersDuringItsOutage() throws LDAPException {
    Http client = app.newClient();
    directory.close();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      String user = directory.newUser();
      assertThat(LOCAL_FIRST.attempt(client, user, Route.passwordOf(user)).status()).isEqualTo(401);
    }

    directory.start();
    LOCAL_FIRST.assertAdmits(client, directory.newUser());
  }

  @Test
  void guessThatBothStoresRejectCountsOnce() {
    Http client = app.newClient();
    LOCAL_FIRST.guess(client, Fresh.user(), MAX_ATTEMPTS);
    LOCAL_FIRST.assertLocked(client);
  }

  private static Reply inHeader(Http client, String id, String secret) {
    return client.basic(id, secret).postForm("/oauth2/token", GRANT);
  }

  private static Reply inForm(Http client, String id, String secret) {
    return client.postForm(
        "/oauth2/token", GRANT + "&client_id=" + id + "&client_secret=" + secret);
  }
}
