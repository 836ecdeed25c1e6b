package dev.weir.servers.shiro;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Scratch;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import dev.weir.servers.WebContract;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ShiroIT extends WebContract {

  private final Route bearer =
      new Route(
          "Bearer",
          (from, user, token) ->
              Answer.of(from.http(port).bearer(token).get("/tokens/bearer/page"), 200, 401));

  ShiroIT() {
    super(new Form("/login.jsp", "username=%s&password=%s", 302, 200, "/page"));
  }

  @BeforeAll
  void start() {
    server =
        Jvm.launching("-cp", System.getProperty("java.class.path"), Shop.class.getName())
            .agentConfig(config())
            .directory(Scratch.directory())
            .options("-Xmx256m", "-Ddirectory=" + directory.url())
            .args(Integer.toString(port))
            .start();
    server.awaitOutput("listening");
  }

  @Test
  void twoRealmsAreOneAttemptAndTheOutageOfOneHidesNoGuess() throws Exception {
    Route route = ownCall("/two-realms/own/login");
    Client guesser = new Client();
    assertThat(signIn(route, guesser, users.next())).isEqualTo(ACCEPTED);

    directory.whileDown(
        () -> {
          assertThat(guess(route, guesser, "staff", MAX_ATTEMPTS)).containsOnly(REJECTED);
          assertThat(route.send(guesser, "staff", "only")).isEqualTo(REFUSED);
        });
  }

  @Test
  void aStoreThatDeniesThePasswordIsNotDown() {
    for (String user : Stores.DENIALS.keySet()) {
      assertThat(guess(ownCall("/signing-in/own/login"), new Client(), user, MAX_ATTEMPTS + 1))
          .as(user)
          .endsWith(REJECTED, REFUSED);
    }
  }

  @Test
  void aStoreThatIsDownHasDeniedNoPassword() {
    for (String user : Stores.OUTAGES.keySet()) {
      assertThat(guess(ownCall("/signing-in/own/login"), new Client(), user, MAX_ATTEMPTS + 1))
          .as(user)
          .containsOnly(REJECTED);
    }
    assertThat(guess(ownCall("/shut-out/own/login"), new Client(), users.next(), MAX_ATTEMPTS + 1))
        .containsOnly(REJECTED);
  }

  @Test
  void anApplicationThatCatchesEverythingStillAnswers429() {
    Client guesser = new Client();
    guess(basic(), guesser, users.next(), MAX_ATTEMPTS);

    Reply refusal = guesser.http(port).postForm("/own/login", "username=a&password=b&catchAll");

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("Retry-After")).asInt().isPositive();
  }

  @Test
  void wrongTokensCountButExpiredOnesDoNot() {
    Client client = new Client();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertThat(bearer.send(client, "", "expired-" + i)).isEqualTo(REJECTED);
    }

    assertThat(guess(bearer, client, "", MAX_ATTEMPTS - 1)).containsOnly(REJECTED);
    assertThat(bearer.send(client, "", Shop.TOKEN)).isEqualTo(ACCEPTED);
    assertThat(guess(bearer, client, "", 2)).containsExactly(REJECTED, REFUSED);
  }
}
