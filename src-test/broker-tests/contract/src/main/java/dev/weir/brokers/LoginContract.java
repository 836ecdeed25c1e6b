package dev.weir.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every preset for a server that does not speak HTTP must do. The tests share one server, and
 * each takes accounts and networks that no other has used.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LoginContract {
  static final int MAX_ATTEMPTS = 10;
  static final int PARALLEL = 16;

  RunningProcess server;
  private int accounts;
  private int networks;
  private int guesses;

  /** Returns when the server takes logins. */
  abstract RunningProcess start() throws Exception;

  abstract List<Route> routes();

  /** Tells the server's {@link StoreSwitch}, unless the store is elsewhere. */
  void setStoreUp(boolean up) throws Exception {
    StoreSwitch.set(server, up);
  }

  @BeforeAll
  void startServer() throws Exception {
    server = start();
  }

  @AfterAll
  void noBindingHasFailed() {
    server.kill();
    server.close();
    Scratch.file("server.log", server.output());
    assertThat(server.stderr().lines().filter(line -> line.contains(" weir ")))
        .anyMatch(line -> line.contains("AUTH_RATE_LIMITED"))
        .noneMatch(line -> line.matches(".*(ERROR|expression|failed:).*"));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void oneGuessTooFewLocksNoOne(Route route) {
    Login owner = newLogin();
    guess(route, owner, MAX_ATTEMPTS - 1);

    assertAccepted(route, owner);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void guessesLockEveryRouteButNoBystander(Route route) {
    Login guesser = newLogin();
    guess(route, guesser, MAX_ATTEMPTS);

    routes().forEach(other -> assertRefused(other, guesser));
    assertAccepted(route, Login.right(newAddress(), guesser.user()));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void guessersAtManyAddressesLeaveTheOwnerItsUsualPlace(Route route) {
    Login owner = newLogin();
    assertAccepted(route, owner);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      guess(route, Login.right(newAddress(), owner.user()), 1);
    }
    // Second tries have an allowance of their own, and Kafka's client makes one by itself.
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      String bot = newAddress();
      route.send(new Login(bot, owner.user(), "guess-" + guesses++));
      route.send(new Login(bot, owner.user(), "guess-" + guesses++));
    }

    assertRefused(route, Login.right(newAddress(), owner.user()));
    assertAccepted(route, owner);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void parallelRightLoginsPassBesideAnotherAccountsFailures(Route route) throws Exception {
    Login owner = newLogin();
    Callable<String> login = () -> route.send(owner);
    assertAllAccepted(Collections.nCopies(PARALLEL, login));

    guess(route, Login.right(owner.from(), newAccount()), MAX_ATTEMPTS - 1);
    assertAllAccepted(Collections.nCopies(PARALLEL, login));
  }

  @ParameterizedTest
  @MethodSource("routesThatSeeThePassword")
  void anOldPasswordLocksNoOne(Route route) {
    Login owner = newLogin();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(route.send(new Login(owner.from(), owner.user(), "old")))
          .isNotEqualTo(Route.ACCEPTED);
    }

    assertAccepted(route, owner);
  }

  /** The routes take turns, so each must show Weir the bare password. */
  @Test
  void onePasswordAtManyAccountsIsCheckedTenTimes() {
    List<Route> routes = routesThatSeeThePassword().toList();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      Route route = routes.get(i % routes.size());
      Login owner = newLogin();
      assertAccepted(route, owner);

      Login spray = new Login(newAddress(), owner.user(), "sprayed");
      if (i < MAX_ATTEMPTS) {
        assertThat(route.send(spray)).doesNotContain(Route.TOO_MANY);
      } else {
        assertRefused(route, spray);
      }
    }
  }

  /** Each login has another password, so that the rule for repeats cannot be what saves them. */
  @ParameterizedTest
  @MethodSource("routesThatUseTheStore")
  void anOutageIsNoGuess(Route route) throws Exception {
    Login owner = newLogin();
    setStoreUp(false);
    try {
      guess(route, owner, MAX_ATTEMPTS + 1);
      assertThat(route.send(owner)).isNotEqualTo(Route.ACCEPTED).doesNotContain(Route.TOO_MANY);
    } finally {
      setStoreUp(true);
    }

    // A server may cache the failure for a moment. A lockout would outlast this wait.
    Eventually.until("the owner signs in", () -> route.send(owner).equals(Route.ACCEPTED));
  }

  Stream<Route> routesThatSeeThePassword() {
    return routes().stream().filter(Route::seesPassword);
  }

  Stream<Route> routesThatUseTheStore() {
    return routes().stream().filter(Route::usesStore);
  }

  /** For servers whose nodes sign in to each other with one account. */
  void assertThatGuessersLockOutNoNode(Route route, String account) {
    String network = newNetwork();
    Login node = Login.right(network + 1, account);
    Login newNeighbour = Login.right(network + 2, account);
    assertAccepted(route, node);

    Login guesser = Login.right(network + 3, account);
    guess(route, guesser, MAX_ATTEMPTS);
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      guess(route, Login.right(newAddress(), account), 1);
      // The name under which the preset counts the node.
      guess(route, Login.right(network + (10 + i), account + " @ " + node.from()), 1);
    }

    assertRefused(route, guesser);
    assertAccepted(route, node);
    assertAccepted(route, newNeighbour);
    assertAccepted(route, Login.right(newAddress(), account));
  }

  /** Sends passwords that no one has sent before. The server must check each of them. */
  void guess(Route route, Login target, int times) {
    for (int i = 0; i < times; i++) {
      assertThat(route.send(new Login(target.from(), target.user(), "guess-" + guesses++)))
          .as("guess %d by %s", i + 1, route)
          .isNotEqualTo(Route.ACCEPTED)
          .doesNotContain(Route.TOO_MANY);
    }
  }

  static void assertAccepted(Route route, Login login) {
    assertThat(route.send(login)).as("%s by %s", login, route).isEqualTo(Route.ACCEPTED);
  }

  static void assertRefused(Route route, Login login) {
    assertThat(route.send(login)).as("%s by %s", login, route).contains(route.refusal());
  }

  static void assertAllAccepted(List<Callable<String>> logins) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<String> answer : threads.invokeAll(logins)) {
        assertThat(answer.get()).isEqualTo(Route.ACCEPTED);
      }
    } finally {
      threads.shutdown();
    }
  }

  Login newLogin() {
    return Login.right(newAddress(), newAccount());
  }

  String newAccount() {
    return Login.USERS.get(accounts++);
  }

  String newAddress() {
    return newNetwork() + 1;
  }

  /** A /24, less the last number. */
  private String newNetwork() {
    networks++;
    return "127.%d.%d.".formatted(1 + networks / 256, networks % 256);
  }
}
