package dev.weir.servers.keycloak;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static dev.weir.servers.Users.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.harness.Eventually;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.servers.Client;
import dev.weir.servers.DirectoryContract;
import dev.weir.servers.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeycloakIT extends DirectoryContract {
  private final int port = Ports.free();
  private final Logins logins = new Logins(port);
  private final Route grant = logins.passwords().get(0);
  private RunningProcess server;
  private Realm realm;

  @BeforeAll
  void start() throws IOException {
    server = KeycloakServer.start(config(), port);
    realm = new Realm(port, directory);
  }

  @AfterAll
  void signOut() {
    realm.close();
  }

  @Override
  protected RunningProcess server() {
    return server;
  }

  @Override
  protected List<Route> routes() {
    return logins.passwords();
  }

  List<Route> oneTimeCodes() {
    return logins.oneTimeCodes();
  }

  List<Route> clientSecrets() {
    return logins.clientSecrets();
  }

  @Test
  void aPasswordOnAPageOfItsOwnCounts() {
    Route route = logins.passwordAfterName();
    Client guesser = new Client();
    String user = realm.addUser();

    assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).containsOnly(REJECTED);

    assertThat(signIn(route, guesser, user)).isEqualTo(REFUSED);
    assertThat(signIn(grant, guesser, user)).isEqualTo(REFUSED);
    assertThat(signIn(route, new Client(), user)).isEqualTo(ACCEPTED);
  }

  @Test
  void aKnownBrowserGetsInFromAnyNetwork() {
    String user = realm.addUser();
    String name = "username=" + user;
    String secret = "password=" + password(user);
    Browser first = new Browser(new Client(), port, "two-steps").submit(name).submit(secret);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      guess(grant, new Client(), user, 1);
    }

    assertThat(signIn(grant, new Client(), user)).isEqualTo(REFUSED);
    Browser later = new Browser(new Client(), port, "two-steps").onDeviceOf(first);
    assertThat(later.submit(name).submit(secret).answer()).isEqualTo(ACCEPTED);
  }

  @Test
  void aNameAndAnEmailAddressAreOneAccount() {
    Client owner = new Client();
    String user = realm.addUser();
    String email = user + "@example.org";
    assertThat(signIn(grant, owner, user)).isEqualTo(ACCEPTED);

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(guess(grant, new Client(), user, 1)).containsOnly(REJECTED);
    }

    assertThat(guess(grant, new Client(), email, 1)).containsOnly(REFUSED);
    assertThat(grant.send(owner, email, password(user))).isEqualTo(ACCEPTED);
  }

  @Test
  void aRejectionByKeycloaksOwnLockIsNoGuess() {
    String user = realm.addUser();
    Client owner = new Client();

    realm.whileKeycloakLocksAfterOneFailure(
        () -> {
          guess(grant, new Client(), user, 2);
          Eventually.until("Keycloak locks", () -> signIn(grant, new Client(), user) == REJECTED);
          assertThat(guess(grant, owner, user, MAX_ATTEMPTS + 1)).containsOnly(REJECTED);
        });
    assertThatWeirNames("brute force detection", "shop/" + user);
  }

  @Test
  void aDirectoryThatFindsTheUserButTakesNoBindIsNoGuess() throws Exception {
    assumeFalse(KeycloakServer.IS_25, "Keycloak 25 shows no difference from a wrong password");
    Client client = new Client();
    String user = users.next();
    assertThat(signIn(grant, new Client(), user)).isEqualTo(ACCEPTED);

    directory.whileFull(
        () -> assertThat(guess(grant, client, user, MAX_ATTEMPTS + 1)).containsOnly(REJECTED));

    assertThat(signIn(grant, client, user)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("oneTimeCodes")
  void noRightPasswordRepeatOrNewAddressBuysGuessesAtACode(Route route) throws Exception {
    String user = realm.addUser(Realm.phone());

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(route.send(new Client(), user, "12345")).isEqualTo(REJECTED);
    }

    for (Route other : oneTimeCodes()) {
      assertThat(other.send(new Client(), user, Hmacs.totp(Realm.OTP_KEY))).isEqualTo(REFUSED);
    }
    String other = realm.addUser(Realm.phone());
    assertThat(route.send(new Client(), other, Hmacs.totp(Realm.OTP_KEY))).isEqualTo(ACCEPTED);
  }

  @Test
  void guessesAtARecoveryCodeCount() throws Exception {
    Route route = logins.recoveryCode();
    Client guesser = new Client();
    String user = realm.addUser(Realm.recoveryCodes());

    assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).containsOnly(REJECTED);

    assertThat(route.send(new Client(), user, Realm.RECOVERY_CODE)).isEqualTo(REFUSED);
    String other = realm.addUser(Realm.recoveryCodes());
    assertThat(route.send(new Client(), other, Realm.RECOVERY_CODE)).isEqualTo(ACCEPTED);
  }

  @Test
  void aDeviceCodeOfOnesOwnBuysNoGuesses() throws IOException {
    Route route = logins.deviceCode();
    Client guesser = new Client();
    String issued =
        guesser.http(port).postForm(Logins.OIDC + "/auth/device", "client_id=app").body();
    String code = new ObjectMapper().readTree(issued).get("user_code").asText();

    assertThat(guess(route, guesser, "", MAX_ATTEMPTS - 1)).containsOnly(REJECTED);
    assertThat(route.send(guesser, "", code)).isEqualTo(ACCEPTED);
    assertThat(guess(route, guesser, "", 2)).containsExactly(REJECTED, REFUSED);
    assertThat(route.send(new Client(), "", code)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("clientSecrets")
  void aGuesserAtAClientSecretIsLockedOutAndPublicClientsAreNot(Route route) {
    Client guesser = new Client();
    String id = realm.addService("client-secret");

    assertThat(guess(route, guesser, id, MAX_ATTEMPTS)).containsOnly(REJECTED);

    for (Route other : clientSecrets()) {
      assertThat(signIn(other, guesser, id)).as(other.name()).isEqualTo(REFUSED);
    }
    assertThat(signIn(grant, guesser, users.next())).isEqualTo(ACCEPTED);
    assertThat(signIn(route, new Client(), id)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("clientSecrets")
  void aSecretThatHasExpiredOrBeenRotatedOutIsNoGuess(Route route) {
    Client service = new Client();
    String expired =
        realm.addService("client-secret", Map.of("client.secret.expiration.time", "1"));
    String rotated = realm.addService("client-secret", Map.of("client.secret.rotated", "former"));

    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(signIn(route, service, expired)).isEqualTo(REJECTED);
      assertThat(route.send(service, rotated, "former")).isEqualTo(REJECTED);
    }

    assertThat(guess(route, service, rotated, MAX_ATTEMPTS)).containsOnly(REJECTED);
    assertThat(signIn(route, service, rotated)).isEqualTo(REFUSED);
  }

  @Test
  void aServiceIsServedAtItsUsualPlaceWhileItsSecretIsGuessedAt() {
    Route route = clientSecrets().get(1);
    Client service = new Client();
    String id = realm.addService("client-secret");
    assertThat(signIn(route, service, id)).isEqualTo(ACCEPTED);

    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(guess(route, new Client(), id, 1)).containsOnly(REJECTED);
    }

    assertThat(guess(route, new Client(), id, 1)).containsOnly(REFUSED);
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertThat(signIn(route, service, id)).isEqualTo(ACCEPTED);
    }
  }

  @Test
  void aRequestObjectIsNoWayRoundAndAValidOneBuysNoGuesses() {
    Route route = logins.requestObject();
    Client guesser = new Client();
    String id = realm.addService("client-secret");

    assertThat(guess(route, guesser, id, MAX_ATTEMPTS - 1)).containsOnly(REJECTED);
    assertThat(signIn(route, guesser, id)).isEqualTo(ACCEPTED);
    assertThat(guess(route, guesser, id, 2)).containsExactly(REJECTED, REFUSED);

    assertThat(signIn(clientSecrets().get(0), guesser, id)).isEqualTo(REFUSED);
    assertThat(signIn(route, new Client(), id)).isEqualTo(ACCEPTED);
  }

  @Test
  void tokensSignedWithAWrongSecretCount() {
    Route route = logins.signedWithClientSecret();
    Client guesser = new Client();
    String id = realm.addService("client-secret-jwt");

    assertThat(guess(route, guesser, id, MAX_ATTEMPTS)).containsOnly(REJECTED);

    assertThat(signIn(route, guesser, id)).isEqualTo(REFUSED);
    assertThat(signIn(route, new Client(), id)).isEqualTo(ACCEPTED);
  }
}
