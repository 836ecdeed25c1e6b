package dev.weir.servers;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static dev.weir.servers.Answer.REJECTED;
import static dev.weir.servers.Users.password;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a preset does for the passwords of a server that has the {@link Users}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ServerContract {
  protected static final int MAX_ATTEMPTS = 10;

  protected final Users users = new Users();

  /** The server, which runs with {@link #config}. */
  protected abstract RunningProcess server();

  /** Every way in which the server takes a user's password. The first is its own client. */
  protected abstract List<Route> routes();

  /** All presets at once, so that a login which two of them count shows as an early lockout. */
  protected static Path config() {
    return Scratch.file(
        "weir.json", "{ presets: 'auto', gateway: { trustedProxies: ['127.0.0.1'] } }");
  }

  /** Sends different wrong secrets. */
  protected static List<Answer> guess(Route route, Client from, String account, int times) {
    return IntStream.range(0, times)
        .mapToObj(i -> route.send(from, account, "guess-" + System.nanoTime()))
        .toList();
  }

  protected static Answer signIn(Route route, Client from, String user) {
    return route.send(from, user, password(user));
  }

  /** The server's own lock has turned this account away. */
  protected void assertThatWeirNames(String lock, String account) {
    String pid = Long.toString(server().pid());
    assertThat(WeirCommand.run("why", pid, "--account", account).out())
        .contains("The server's own lock turned this account away", lock);
    assertThat(WeirCommand.run("status", pid).out()).contains(lock);
  }

  @AfterAll
  void everyBindingWorked() {
    try (RunningProcess server = server()) {
      Scratch.file("server.log", server.output());
      assertThat(server.output().lines().filter(line -> line.contains(" weir ")))
          .anyMatch(line -> line.contains("event=lockout"))
          .noneMatch(line -> line.contains("ERROR") || line.contains("guess-"))
          .noneMatch(line -> line.contains("passwords are checked"));
      String pid = Long.toString(server.pid());
      WeirCommand.run("status", "--check", pid).requireSuccess();
    }
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aMistakeDoesNotStopALogin(Route route) {
    Client client = new Client();
    String user = users.next();

    assertThat(guess(route, client, user, 1)).containsOnly(REJECTED);
    assertThat(signIn(route, client, user)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aGuesserIsLockedOutOfEveryRouteAndABystanderIsNot(Route route) {
    Client guesser = new Client();
    String user = users.next();

    assertThat(guess(route, guesser, user, MAX_ATTEMPTS)).containsOnly(REJECTED);

    for (Route other : routes()) {
      assertThat(signIn(other, guesser, user)).as(other.name()).isEqualTo(REFUSED);
      assertThat(signIn(other, guesser, "nobody")).as(other.name()).isEqualTo(REFUSED);
    }
    assertThat(signIn(route, new Client(), user)).isEqualTo(ACCEPTED);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void guessesAtAnUnknownNameCount(Route route) {
    Client guesser = new Client();
    String name = "no-" + users.next();

    assertThat(guess(route, guesser, name, MAX_ATTEMPTS)).containsOnly(REJECTED);
    assertThat(guess(route, guesser, name, 1)).containsOnly(REFUSED);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void anOldPasswordLocksNoColleagueOut(Route route) {
    Client office = new Client();
    String user = users.next();

    for (int i = 0; i < MAX_ATTEMPTS + 2; i++) {
      assertThat(route.send(office, user, "last-year")).isIn(REJECTED, REFUSED);
    }

    assertThat(signIn(route, office, users.next())).isEqualTo(ACCEPTED);
  }

  /** The routes take turns, so each must show Weir the bare password. */
  @Test
  void onePasswordAtManyAccountsIsCheckedTenTimes() {
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      Route route = routes().get(i % routes().size());
      String user = users.next();
      assertThat(signIn(route, new Client(), user)).isEqualTo(ACCEPTED);

      assertThat(route.send(new Client(), user, "sprayed"))
          .isEqualTo(i < MAX_ATTEMPTS ? REJECTED : REFUSED);
    }
  }

  @Test
  void aLoginOfOnesOwnBuysNoGuesses() {
    Route route = routes().get(0);
    Client guesser = new Client();
    String victim = users.next();

    assertThat(guess(route, guesser, victim, MAX_ATTEMPTS - 1)).containsOnly(REJECTED);
    assertThat(signIn(route, guesser, users.next())).isEqualTo(ACCEPTED);

    assertThat(guess(route, guesser, victim, 2)).containsExactly(REJECTED, REFUSED);
  }

  /** The owner may as well be a node of a cluster, or a job that runs every minute. */
  @Test
  void guessersAtManyAddressesAreStoppedAndTheOwnerIsNot() {
    Client owner = new Client();
    String user = users.next();
    assertThat(signIn(routes().get(0), owner, user)).isEqualTo(ACCEPTED);

    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      answers.addAll(guess(routes().get(i % routes().size()), new Client(), user, 1));
    }

    assertThat(answers).containsOnly(REJECTED);
    for (Route route : routes()) {
      assertThat(guess(route, new Client(), user, 1)).as(route.name()).containsOnly(REFUSED);
      assertThat(signIn(route, owner, user)).as(route.name()).isEqualTo(ACCEPTED);
    }
  }

  @Test
  void parallelRightLoginsFromOneAddressAllPass() {
    Route route = routes().get(0);
    Client office = new Client();
    List<String> names = Stream.generate(users::next).limit(2 * MAX_ATTEMPTS).toList();
    // Keycloak imports a user at the first login, and fails if it does so twice at once.
    Client home = new Client();
    assertThat(names).allMatch(name -> signIn(route, home, name) == ACCEPTED);

    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<CompletableFuture<Answer>> logins =
          Stream.concat(names.stream(), names.stream())
              .map(
                  name -> CompletableFuture.supplyAsync(() -> signIn(route, office, name), threads))
              .toList();
      assertThat(logins.stream().map(CompletableFuture::join)).containsOnly(ACCEPTED);
    } finally {
      threads.shutdownNow();
    }
  }
}
