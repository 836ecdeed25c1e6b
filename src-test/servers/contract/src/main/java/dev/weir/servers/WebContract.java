package dev.weir.servers;

import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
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

  private final Form form;

  /** The subclass starts it. */
  protected RunningProcess server;

  /**
   * The framework's own form login.
   *
   * @param fields with places for the name and the password
   * @param page one that its session opens
   */
  public record Form(String action, String fields, int accepted, int rejected, String page) {}

  protected WebContract(Form form) {
    this.form = form;
  }

  @Override
  protected RunningProcess server() {
    return server;
  }

  @Override
  protected List<Route> routes() {
    return List.of(basic(), form(), ownCall("/own/login"));
  }

  protected Route basic() {
    return new Route(
        "Basic",
        (from, user, password) ->
            Answer.of(from.http(port).basic(user, password).get(BASIC), 200, 401));
  }

  protected Route form() {
    return Route.form(port, form.action(), form.fields(), form.accepted(), form.rejected());
  }

  protected Route ownCall(String page) {
    return Route.form(port, page, "username=%s&password=%s", 200, 401);
  }

  @Test
  void aLockoutRefusesNoSessionAndNoRequestWithoutAPassword() {
    Client office = new Client();
    String user = users.next();
    Reply login =
        office
            .http(port)
            .postForm(form.action(), form.fields().formatted(user, Users.password(user)));
    String cookie = login.applicationCookies().get(0).split(";", 2)[0];
    assertThat(login.deviceCookie()).endsWith("SameSite=Lax");

    assertThat(guess(basic(), office, users.next(), MAX_ATTEMPTS + 1)).endsWith(REJECTED, REFUSED);

    assertThat(office.http(port).header("Cookie", cookie).get(form.page()).status()).isEqualTo(200);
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
