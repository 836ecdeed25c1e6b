package dev.weir.servers.dropwizard;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.DirectoryContract;
import dev.weir.servers.Route;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DropwizardIT extends DirectoryContract {
  private static final String SESSIONS = "/token-or-session";
  private static final String SETTINGS =
      """
      server:
        type: simple
        applicationContextPath: /
        requestLog: { appenders: [] }
        connector: { type: http, bindHost: 127.0.0.1, port: %d, useForwardedHeaders: true }
      logging:
        loggers: { io.dropwizard.auth: "OFF", io.dropwizard.jersey.errors: "OFF" }
      """;

  private final int port = Ports.free();
  private RunningProcess server;

  @BeforeAll
  void start() {
    server =
        Jvm.launching("-cp", System.getProperty("java.class.path"), Shop.class.getName())
            .agentConfig(config())
            .options("-Xmx256m", "-Ddirectory=" + directory.url())
            .args("server", Scratch.file("shop.yml", SETTINGS.formatted(port)).toString())
            .start();
    server.awaitOutput("Server: Started");
  }

  @Override
  protected RunningProcess server() {
    return server;
  }

  @Override
  protected List<Route> routes() {
    return List.of(basic("/basic"), basic("/chain"));
  }

  List<Route> tokenRoutes() {
    return List.of(bearer("/token"), bearer("/chain"), query("/token"), query("/chain"));
  }

  @ParameterizedTest
  @MethodSource("tokenRoutes")
  void wrongTokensCountOnceAndARightOneClearsNone(Route route) {
    Client guesser = new Client();

    assertThat(guess(route, guesser, "", MAX_ATTEMPTS - 1)).containsOnly(REJECTED);
    assertThat(route.send(guesser, "", Shop.TOKEN)).isEqualTo(ACCEPTED);
    assertThat(guess(route, guesser, "", 2)).containsExactly(REJECTED, REFUSED);

    for (Route other : tokenRoutes()) {
      assertThat(other.send(guesser, "", Shop.TOKEN)).as(other.name()).isEqualTo(REFUSED);
    }
    assertThat(route.send(new Client(), "", Shop.TOKEN)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("tokenRoutes")
  void aBusyClientAndAnExpiredTokenLockNoOneOut(Route route) {
    Client office = new Client();

    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertThat(route.send(office, "", "expired")).isIn(REJECTED, REFUSED);
      assertThat(route.send(office, "", Shop.TOKEN)).isEqualTo(ACCEPTED);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSIONS, "/session-or-any"})
  void aLockedAddressKeepsItsSessionsAndIsStillAskedToSignIn(String page) {
    Client office = new Client();
    assertThat(guess(bearer(page), office, "", MAX_ATTEMPTS)).containsOnly(REJECTED);
    assertThat(guess(basic("/basic"), office, users.next(), MAX_ATTEMPTS)).containsOnly(REJECTED);
    Http session = withCookie(office, Shop.SESSION);

    assertThat(guess(bearer(page), office, "", 1)).containsOnly(REFUSED);
    assertThat(get(office.http(port), page)).isEqualTo(REJECTED);
    assertThat(get(session, page)).isEqualTo(ACCEPTED);
    assertThat(get(session.bearer("expired"), page)).isEqualTo(ACCEPTED);
    assertThat(get(session.basic(users.next(), "old"), page)).isEqualTo(ACCEPTED);
  }

  @Test
  void expiredSessionsAreNoGuessesButACopyInACookieExcusesNoToken() {
    Route cookie = new Route("cookie", (from, user, id) -> get(withCookie(from, id), SESSIONS));
    Route both =
        new Route("both", (from, user, id) -> get(withCookie(from, id).bearer(id), SESSIONS));
    Client client = new Client();

    assertThat(guess(cookie, client, "", MAX_ATTEMPTS + 1)).containsOnly(REJECTED);
    assertThat(guess(both, client, "", MAX_ATTEMPTS)).containsOnly(REJECTED);
    assertThat(guess(both, client, "", 1)).containsOnly(REFUSED);
  }

  @Test
  void aTokenDoesNotExcuseAWrongPasswordBesideIt() {
    Route both = basic("/password-first?access_token=" + Shop.TOKEN);
    Client guesser = new Client();
    String user = users.next();

    assertThat(guess(both, guesser, user, MAX_ATTEMPTS)).containsOnly(ACCEPTED);
    assertThat(guess(both, guesser, user, 1)).containsOnly(REFUSED);
  }

  @Test
  void aChainOfTwoStoresIsOneAttempt() {
    Route route = basic("/two-stores");
    String traveller = users.next();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertThat(signIn(route, new Client(), traveller)).isEqualTo(ACCEPTED);
    }

    Client guesser = new Client();
    String user = users.next();
    assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).containsOnly(REJECTED);
    assertThat(signIn(route, guesser, user)).isEqualTo(REFUSED);
  }

  @Test
  void anOutageOfOneStoreHidesNoGuessAtTheOther() throws Exception {
    Route route = basic("/two-stores");
    Client guesser = new Client();
    String user = users.next();

    directory.whileDown(
        () -> {
          assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).containsOnly(REJECTED);
          assertThat(guess(route, guesser, user, 1)).containsOnly(REFUSED);
        });
  }

  private Route basic(String page) {
    return new Route(
        "Basic at " + page,
        (from, user, password) -> get(from.http(port).basic(user, password), page));
  }

  private Route bearer(String page) {
    return new Route(
        "Bearer at " + page, (from, user, token) -> get(from.http(port).bearer(token), page));
  }

  private Route query(String page) {
    return new Route(
        "access_token at " + page,
        (from, user, token) -> get(from.http(port), page + "?access_token=" + token));
  }

  private Http withCookie(Client from, String session) {
    return from.http(port).header("Cookie", "session=" + session);
  }

  private static Answer get(Http http, String page) {
    return Answer.of(http.get(page), 200, 401);
  }
}
