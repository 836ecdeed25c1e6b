package dev.weir.servers.wildfly;

import static dev.weir.servers.Answer.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import dev.weir.servers.WebContract;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WildFlyIT extends WebContract {

  WildFlyIT() {
    super(
        new Form("/form/j_security_check", "j_username=%s&j_password=%s", 302, 200, "/form/page"));
  }

  @BeforeAll
  void start() throws IOException {
    server = WildFlyServer.start(config(), port, directory);
  }

  @Override
  protected List<Route> routes() {
    return List.of(
        basic(),
        form(),
        new Route(
            "request.login",
            (from, user, password) ->
                answerOf(
                    from.http(port)
                        .post("/own/login?username=" + user + "&password=" + password, ""))),
        new Route(
            "Jakarta Security",
            (from, user, password) ->
                answerOf(from.http(port).basic(user, password).get("/stores/page"))));
  }

  /** The application writes the body of these, and Weir only the status and the wait. */
  private static Answer answerOf(Reply reply) {
    if (reply.status() != 429) {
      return Answer.of(reply, 200, 401);
    }
    assertThat(reply.header("Retry-After")).asInt().isPositive();
    return Answer.REFUSED;
  }

  @Test
  void whatWildFlysOwnLockTurnsAwayIsNoGuess() {
    String user = users.next();
    List<Client> oldPhones = List.of(new Client(), new Client());
    for (int i = 0; i < WildFlyServer.OWN_LOCK_AFTER; i++) {
      assertThat(basic().send(oldPhones.get(i % 2), user, "last-year")).isEqualTo(REJECTED);
    }
    Client owner = new Client();
    assertThat(signIn(basic(), owner, user)).isEqualTo(REJECTED);

    assertThat(guess(basic(), owner, user, MAX_ATTEMPTS + 1)).containsOnly(REJECTED);
    assertThatWeirNames("brute-force.enabled=false", user);
  }
}
