package dev.weir.servers.hashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.WeirCommand;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a password check tells an entry of {@code logins}, and an operator. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WitnessIT extends ShopFixture {
  private static final Pattern ID = Pattern.compile("hash-\\p{XDigit}{16}");
  private static final String HOTEL = "198.51.100.9";

  WitnessIT() {
    super(
        "logins: [{ route: 'POST /listed/*', account: 'user', credential: 'password', right: 200 }]");
  }

  @Test
  @Order(1)
  void statusNamesTheRoutesAndAClientCanNeitherFloodNorInjectNorLeak() {
    for (String path :
        List.of(
            "/api/v1/signIn?secret=hidden",
            "/users/12345/hunter2",
            "/a/b/c/d/e/f/g/h",
            "/%1b%5b2J/%0aERROR/" + "a".repeat(3000))) {
      send(stranger(), path, "seen", "hunter2");
    }
    statuses(26, i -> send(stranger(), "/flood/" + (char) ('a' + i), "seen", "right-seen"));

    assertThat(command("status", "--check"))
        .contains(
            "password-checks: has seen passwords at POST /api/v1/signIn, POST /users/*/*, POST /a/b/c/d/e/f/**, POST /*/*/*, POST /flood/a")
        .doesNotContain("/flood/z", "outside any");
  }

  @Test
  @Order(2)
  void aCheckOutsideAnyRequestIsLeftAloneAndNamed() {
    Http guesser = stranger();

    assertThat(statuses(15, i -> send(guesser, "/pooled", "pooled", "guess" + i)))
        .containsOnly(401);

    assertThat(command("status", "--check"))
        .contains(
            "passwords are checked in dev.weir.servers.hashes.Library#accepts outside any request");
  }

  @Test
  @Order(3)
  void commandsTakeTheIdThatStatusPrints() {
    Http home = stranger();
    signIn(home, "/login", "ann");
    guessAt("/login", "ann");
    String id = ID.matcher(command("status")).results().findFirst().orElseThrow().group();

    assertCommandsTake(id, "/login", "ann", home);
  }

  @Test
  void commandsTakeTheNameThatAnEntryKnew() {
    Http home = stranger();
    signIn(home, "/listed/login", "bea");
    guessAt("/listed/login", "bea");

    assertCommandsTake("Bea", "/listed/login", "bea", home);
  }

  private void assertCommandsTake(String account, String path, String user, Http home) {
    assertThat(command("why", "--account", account)).contains("account-new");
    command("forget", "--account", account);
    assertThat(signIn(home, path, user)).isEqualTo(429);
    Http hotel = Http.at(port).forwardedFor(HOTEL);
    command("trust", "--account", account, "--from", HOTEL);
    assertThat(signIn(hotel, path, user)).isEqualTo(200);
    command("unlock", "--account", account);
    assertThat(signIn(stranger(), path, user)).isEqualTo(200);
  }

  @Test
  void aWrongPasswordCountsOnce() {
    Http guesser = stranger();

    assertThat(checked(14, i -> send(guesser, "/listed/login", "once", "guess" + i))).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/login", "/listed/login"})
  void aDecoyInTheBodyBuysNoGuesses(String path) {
    String victim = "victim" + path.length();
    signIn(stranger(), path, victim);

    assertThat(
            checked(
                30,
                i ->
                    send(
                        stranger().header("user", victim).header("password", victim + i),
                        path,
                        "decoy" + i,
                        "x")))
        .isEqualTo(10);
  }

  @Test
  void theLoginOfAnotherIsNotRightForTheNameInTheBody() {
    Http own = stranger().header("user", "mallory").header("password", "right-mallory");

    assertThat(send(own, "/listed/login", "framed", "junk").status()).isEqualTo(200);

    // The network and the browser are places of the hash which was checked.
    assertThat(command("forget", "--account", "framed")).contains("ended: 2.");
    assertThat(WeirCommand.run("forget", "--account", "framed", "" + server.pid()).code())
        .isNotZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/token", "/listed/token"})
  void aSuccessWithoutACheckBuysNoGuesses(String path) {
    String victim = "granted" + path.length();
    signIn(stranger(), path, victim);
    Http guesser = stranger();

    assertThat(
            checked(
                30,
                i -> {
                  guesser.postForm(path, "refresh_token=good&password=junk&user=" + victim);
                  return send(guesser, path, victim, victim + i);
                }))
        .isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/login", "/listed/login"})
  void aNamesakeInAnotherTenantBuysNoGuessesAndIsNotLockedOut(String path) {
    String admin = "admin" + path.length();
    String theirs = "tenant=a&user=" + admin + "&password=";
    String own = "tenant=b&user=" + admin + "&password=right-b" + admin;
    stranger().postForm(path, theirs + "right-a" + admin);

    assertThat(
            checked(
                30,
                i -> {
                  Http guesser = stranger();
                  assertThat(guesser.postForm(path, own).status()).isEqualTo(200);
                  return guesser.postForm(path, theirs + admin + i);
                }))
        .isEqualTo(10);
  }

  @Test
  void aBatchUnderAnEntryIsCutOff() {
    signIn(stranger(), "/listed/login", "aliased");

    assertThat(send(stranger(), "/listed/passwords", "aliased", "right-aliased").header("Accepted"))
        .isEqualTo("false");
  }
}
