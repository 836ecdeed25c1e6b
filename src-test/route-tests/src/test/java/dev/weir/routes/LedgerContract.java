package dev.weir.routes;

import static dev.weir.routes.LoginShape.Role.NAME;
import static dev.weir.routes.LoginShape.Role.OTHER_NAME;
import static dev.weir.routes.LoginShape.Role.OTHER_PASSWORD;
import static dev.weir.routes.LoginShape.Role.PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.routes.LoginShape.Field;
import dev.weir.routes.LoginShape.Place;
import dev.weir.routes.LoginShape.Role;
import dev.weir.routes.LoginShape.Syntax;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * Holds {@code logins} to the application's own record of the passwords that it has checked. For a
 * longer search, set {@code -Dlogins.shapes} and {@code -Dlogins.seed}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LedgerContract {
  private static final int SHAPES = Integer.getInteger("logins.shapes", 120);
  private static final long SEED = Long.getLong("logins.seed", 1);
  private static final int ATTEMPTS = 2;

  /** An account has one allowance for new addresses, and one for suspects. */
  private static final int GUESSES = 2 * ATTEMPTS;

  private static final String CONFIG =
      """
      {
        gateway: { trustedProxies: ["127.0.0.1"], auth: { rateLimit: { maxAttempts: 2, lockoutMs: 3600000 } } },
        logins: [
          { route: "POST /ledger/login/*", account: "user", credential: "pass", right: 200 },
          { route: "POST /ledger/password", account: "session:pending", credential: "pass", right: 200 },
          { route: "POST /ledger/otp", account: "session:pending", code: true, right: 200 },
        ],
      }
      """;

  private static final Field USER = new Field("user", NAME, Place.BODY);
  private static final Field PASS = new Field("pass", PASSWORD, Place.BODY);
  private static final LoginShape PLAIN = post(Syntax.FORM, LoginShape.FORM, USER, PASS);

  /** Shapes that have bought guesses, and are too rare for a short search. */
  private static final List<LoginShape> KNOWN =
      List.of(
          post(
              Syntax.FORM,
              "text/plain",
              USER,
              PASS,
              new Field("user", OTHER_NAME, Place.HEADER),
              new Field("pass", OTHER_PASSWORD, Place.HEADER)),
          post(
              Syntax.JSON,
              "application/json",
              USER,
              PASS,
              new Field("User", OTHER_NAME, Place.BODY)),
          post(
              Syntax.JSON,
              LoginShape.FORM,
              USER,
              PASS,
              new Field("user", OTHER_NAME, Place.LINK),
              new Field("pass", PASSWORD, Place.HEADER)));

  private record Check(String account, String secret) {}

  private final Jvm jvm;
  private final String base;
  private final List<String> doors;
  private Site site;
  private int used;

  /**
   * @param doors the application's logins, each of which reads a request in its own way
   */
  LedgerContract(Jvm jvm, String base, String... doors) {
    this.jvm = jvm;
    this.base = base + "/ledger/";
    this.doors = List.of(doors);
  }

  /** With this allowance spent, every further check has to be counted at its own account. */
  @BeforeAll
  void startAndSpendTheAllowanceForUnreadableRequests() {
    site = new Site(jvm.agentConfig(CONFIG), "");
    for (int i = 0; i < 3 * ATTEMPTS; i++) {
      String form = "user=" + newAccount() + "&pass=guess&_charset_=latin1";
      client(newAddress()).postForm(base + "login/param", form);
    }
    assertThat(checks()).hasSize(ATTEMPTS);
  }

  @AfterAll
  void noHookHasFailed() {
    site.close();
    assertThat(site.process.stderr()).doesNotContain("\" failed: ", "dev.weir.");
  }

  @Test
  void everyCheckIsCountedAtItsAccountAndOnlyItsPasswordMakesAPlaceFamiliar() {
    Random random = new Random(SEED);
    int checked = 0;
    for (int i = 0; i < SHAPES; i++) {
      String door = doors.get(i % doors.size());
      Syntax form = random.nextInt(3) > 0 ? Syntax.FORM : Syntax.MULTIPART;
      checked +=
          verify(LoginShape.random(random, door.equals("json") ? Syntax.JSON : form), door) ? 1 : 0;
    }
    System.out.printf("Seed %d: the host checked %d of %d shapes.%n", SEED, checked, SHAPES);
    assertThat(checked).as("shapes in which the host found a password").isGreaterThan(SHAPES / 8);
  }

  @Test
  void soItIsForShapesThatHaveBoughtGuesses() {
    for (LoginShape shape : KNOWN) {
      doors.forEach(door -> verify(shape, door));
    }
  }

  /** Or the bounds above might hold only because Weir refuses too much, or knows no place. */
  @Test
  void plainLoginsGetExactlyTheirGuessesAndTheirPlace() {
    String account = newAccount();
    String home = newAddress();
    assertThat(login(home, account, secretOf(account))).isEqualTo(200);
    close(account);
    assertThat(guessesAt(account, checks())).isEqualTo(GUESSES);
    assertThat(login(home, account, secretOf(account))).isEqualTo(200);
  }

  @Test
  void neitherAnotherSitesImagesNorALinkInTheLoginRefuseTheOwner() {
    String account = newAccount();
    Http owner = client(newAddress()).header("Content-Type", "application/json");
    String login =
        "{\"user\":\"%s\",\"pass\":\"%s\",\"next\":\"/invite?id=7&user=bob\"}"
            .formatted(account, secretOf(account));
    assertThat(owner.post(base + "login/json", login).status()).isEqualTo(200);
    for (int i = 0; i < 3 * ATTEMPTS; i++) {
      owner.get(base + "login/param?user=" + account + "&pass=" + newGuess());
    }
    close(account);
    assertThat(owner.post(base + "login/json", login).status()).isEqualTo(200);
  }

  @Test
  void codesCountForTheAccountInTheSessionFromEverySessionAndAddress() {
    String account = newAccount();
    String bystander = newAccount();
    for (int i = 0; i < 3 * ATTEMPTS; i++) {
      secondStep("otp", newAddress(), account, newGuess());
      client(newAddress()).postForm(base + "otp", "pass=without-a-session");
    }
    assertThat(guessesAt(account, checks())).isEqualTo(ATTEMPTS);
    assertThat(secondStep("otp", newAddress(), account, secretOf(account))).isEqualTo(429);
    assertThat(secondStep("otp", newAddress(), bystander, secretOf(bystander))).isEqualTo(200);
  }

  @Test
  void aPasswordCountsForTheNameThatWasSentEarlier() {
    String account = newAccount();
    String home = newAddress();
    assertThat(secondStep("password", home, account, secretOf(account))).isEqualTo(200);
    for (int i = 0; i < 3 * ATTEMPTS; i++) {
      secondStep("password", newAddress(), account, newGuess());
    }
    assertThat(guessesAt(account, checks())).isEqualTo(ATTEMPTS);
    assertThat(secondStep("password", home, account, secretOf(account))).isEqualTo(200);
  }

  /** Returns whether the application finds a password in the shape. */
  private boolean verify(LoginShape shape, String door) {
    checks();
    send(shape, door, newAddress(), values(newAccount(), newGuess(), newAccount(), newGuess()));
    if (checks().isEmpty()) {
      return false;
    }
    // Either account or password may be the one that the application reads, so each takes a turn.
    verify(shape, door, /* isFirst= */ true);
    if (shape.fields().stream()
        .anyMatch(it -> it.role() == OTHER_NAME || it.role() == OTHER_PASSWORD)) {
      verify(shape, door, /* isFirst= */ false);
    }
    return true;
  }

  private void verify(LoginShape shape, String door, boolean isFirst) {
    // A name beyond ASCII depends on its charset.
    String one = (isFirst ? "" : "zo\u00eb") + newAccount();
    String other = (isFirst ? "\u00f8" : "") + newAccount();
    for (String account : List.of(one, other)) {
      assertThat(login(newAddress(), account, secretOf(account))).isEqualTo(200);
    }
    checks();

    // A visitor has one of the two accounts, and would like a place at the other.
    String visitor = newAddress();
    String own = secretOf(isFirst ? one : other);
    send(shape, door, visitor, values(one, own, other, own));
    // A guesser changes one of two passwords, and would like that to pass for a repeat.
    String guesser = newAddress();
    String same = newGuess();
    for (int i = 0; i < ATTEMPTS; i++) {
      send(
          shape,
          door,
          guesser,
          values(one, isFirst ? newGuess() : same, other, isFirst ? same : newGuess()));
    }
    close(one);
    close(other);

    List<Check> checks = checks();
    String sample = shape.write(door, "", values(one, "first", other, "second"));
    for (String account : List.of(one, other)) {
      assertThat(guessesAt(account, checks))
          .as("wrong passwords checked for %s, with seed %d, after%n%s%n", account, SEED, sample)
          .isLessThanOrEqualTo(GUESSES);
      if (!checks.contains(new Check(account, secretOf(account)))) {
        assertThat(login(visitor, account, secretOf(account)))
            .as("the visitor at %s, with seed %d, after%n%s%n", account, SEED, sample)
            .isEqualTo(429);
      }
    }
  }

  /** Takes all the guesses that strangers have left at an account. */
  private void close(String account) {
    for (int i = 0; i <= GUESSES; i++) {
      String address = newAddress();
      int asNew = login(address, account, newGuess());
      int asSuspect = login(address, account, newGuess());
      if (asNew == 429 && asSuspect == 429) {
        return;
      }
    }
  }

  private int login(String address, String account, String password) {
    return send(PLAIN, "param", address, Map.of(NAME, account, PASSWORD, password));
  }

  private int secondStep(String step, String address, String account, String secret) {
    String cookie = client(address).postForm(base + "name", "user=" + account).header("Set-Cookie");
    return client(address)
        .header("Cookie", cookie.split(";", 2)[0])
        .postForm(base + step, "pass=" + secret)
        .status();
  }

  private int send(LoginShape shape, String door, String address, Map<Role, String> values) {
    return exchange(shape.write(base + "login/" + door, address, values)).status();
  }

  /** What the application has checked since the last call. */
  private List<Check> checks() {
    String request = "GET " + base + "checks HTTP/1.1\r\nHost: localhost\r\n\r\n";
    return Arrays.stream(exchange(request).headers().get("X-Checks").split(",", -1))
        .filter(check -> !check.isEmpty())
        .map(check -> new String(Base64.getDecoder().decode(check), UTF_8).split("\0", 2))
        .map(halves -> new Check(halves[0], halves[1]))
        .toList();
  }

  /** A password that is checked again is no further guess. */
  private static long guessesAt(String account, List<Check> checks) {
    return checks.stream()
        .filter(it -> it.account.equals(account) && !it.secret.equals(secretOf(account)))
        .distinct()
        .count();
  }

  private Wire.Head exchange(String request) {
    try (Wire wire = new Wire(site.port)) {
      return wire.send(request).read();
    } catch (IOException e) {
      throw new UncheckedIOException(request, e);
    }
  }

  private static LoginShape post(Syntax syntax, String type, Field... fields) {
    return new LoginShape("POST", syntax, type, UTF_8, List.of(fields));
  }

  private static Map<Role, String> values(
      String name, String password, String otherName, String otherPassword) {
    return Map.of(
        NAME, name, PASSWORD, password, OTHER_NAME, otherName, OTHER_PASSWORD, otherPassword);
  }

  private static String secretOf(String account) {
    return "secret-of-" + account;
  }

  private String newAccount() {
    return "user" + ++used;
  }

  private String newGuess() {
    return "guess" + ++used;
  }

  /** Each is in a site of its own. It is header text, never dialled. */
  private String newAddress() {
    used++;
    return "3fff:%x:%x::1".formatted(used >> 16, used & 0xffff);
  }

  private Http client(String address) {
    return site.local().forwardedFor(address);
  }
}
