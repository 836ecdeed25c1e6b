package dev.weir.servers;

import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Ports;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The contract of a web framework. Its application takes Basic at {@code /basic/page}, and calls
 * the framework's login itself at {@code /own/login}.
 */
public abstract class WebContract extends DirectoryContract {
  private static final String BASIC = "/basic/page";

  protected final int port = Ports.free();

  /** Signs in, and returns a request for a protected page that has the session and no password. */
  protected abstract Request withSession(Client client, String user);

  /** A request that can be sent again. */
  public record Request(Http http, String path) {}

  protected Route basic() {
    return new Route(
        "Basic",
        (from, user, password) ->
            Answer.of(from.http(port).basic(user, password).get(BASIC), 200, 401));
  }

  protected Route ownCall() {
    return form("/own/login", "username=%s&password=%s", 200, 401);
  }

  /**
   * @param fields with places for the name and the password
   */
  protected Route form(String page, String fields, int accepted, int rejected) {
    return new Route(
        "a form at " + page,
        (from, user, password) ->
            Answer.of(
                from.http(port).postForm(page, fields.formatted(user, password)),
                accepted,
                rejected));
  }

  /** The client, with the first cookie that a reply has set. */
  protected Http withCookie(Client client, Reply reply) {
    String cookie = reply.headers().firstValue("Set-Cookie").orElseThrow();
    return client.http(port).header("Cookie", cookie.split(";", 2)[0]);
  }

  @Test
  void aLockoutRefusesNoSessionAndNoRequestWithoutAPassword() {
    Client office = new Client();
    Request signedIn = withSession(office, users.next());

    assertThat(guess(basic(), office, users.next(), MAX_ATTEMPTS + 1)).endsWith(REJECTED, REFUSED);

    assertThat(signedIn.http().get(signedIn.path()).status()).isEqualTo(200);
    assertThat(office.http(port).get(BASIC).status()).isEqualTo(401);
  }

  @Test
  void parallelGuessesGetNoMoreChecks() {
    Client guesser = new Client();
    String user = users.next();

    List<CompletableFuture<Reply>> guesses =
        IntStream.range(0, 4 * MAX_ATTEMPTS)
            .mapToObj(i -> guesser.http(port).basic(user, "guess-" + i).sendAsync("GET", BASIC, ""))
            .toList();

    assertThat(guesses.stream().map(reply -> Answer.of(reply.join(), 200, 401)))
        .filteredOn(answer -> answer != REFUSED)
        .hasSize(MAX_ATTEMPTS)
        .containsOnly(REJECTED);
  }
}
