package dev.weir.servers.trino;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.servers.Client;
import dev.weir.servers.Directory;
import dev.weir.servers.Route;
import dev.weir.servers.ServerContract;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A password file with a few users of its own, and then the directory. */
class TrinoWithTwoStoresIT extends ServerContract {
  private Directory directory;
  private Coordinator trino;

  @BeforeAll
  void start() throws Exception {
    directory = new Directory();
    // PBKDF2 with 1,000 rounds, a salt, and a hash that no password has.
    String entries =
        IntStream.range(0, 3)
            .mapToObj(i -> "local" + i + ":1000:" + "ab".repeat(8) + ":" + "cd".repeat(32) + "\n")
            .collect(Collectors.joining());
    String file =
        "password-authenticator.name=file\nfile.password-file="
            + Scratch.file("password.db", entries);
    trino = new Coordinator(config(), file, Coordinator.ldap(directory));
  }

  @AfterAll
  void stopDirectory() {
    directory.close();
  }

  @Override
  protected RunningProcess server() {
    return trino.process;
  }

  @Override
  protected List<Route> routes() {
    return new Logins(trino).routes();
  }

  @ParameterizedTest
  @MethodSource("routes")
  void anOutageIsNoGuessForAUserOfTheStoreThatIsDown(Route route) throws Exception {
    Client client = new Client();
    String user = users.next();

    directory.whileDown(
        () -> assertThat(guess(route, client, user, MAX_ATTEMPTS + 1)).doesNotContain(REFUSED));

    assertThat(signIn(route, client, user)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void anOutageOfOneStoreHidesNoGuessAtTheOther(Route route) throws Exception {
    Client guesser = new Client();
    String user = "local" + routes().stream().map(Route::name).toList().indexOf(route.name());

    directory.whileDown(
        () -> {
          assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).doesNotContain(REFUSED);
          assertThat(guess(route, guesser, user, 1)).containsOnly(REFUSED);
        });
  }
}
