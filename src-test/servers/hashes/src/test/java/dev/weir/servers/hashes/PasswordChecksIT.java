package dev.weir.servers.hashes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logins that no config names. Not every failed check is a guess. */
class PasswordChecksIT extends ShopFixture {
  PasswordChecksIT() {
    super("");
  }

  @ParameterizedTest
  @EnumSource(Library.class)
  void eachLibraryIsAGate(Library library) {
    Http home = stranger();
    assertThat(signIn(home, "/library", library.name())).isEqualTo(200);

    assertThat(checked(12, i -> send(stranger(), "/library", library.name(), library + "" + i)))
        .isEqualTo(10);

    Reply refused = send(stranger(), "/library", library.name(), "right-" + library);
    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Accepted")).isEqualTo("false");
    assertThat(refused.header("Retry-After")).isNotNull();
    assertThat(signIn(home, "/library", library.name())).isEqualTo(200);
    assertThat(server.stderr()).doesNotContain("failed", "$2a$", "right-");
  }

  @Test
  void aRefusedCheckRunsNoHash() {
    Http guesser = stranger();
    assertThat(checked(12, i -> send(guesser, "/login", "idle", "guess" + i))).isEqualTo(10);

    // This hash would take a day.
    assertThat(send(guesser, "/endless", "idle", "another").status()).isEqualTo(429);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/change", "/reset"})
  void anOfficeComparesItsNewPasswordsWithTheOldOnes(String path) {
    Http office = stranger();
    for (int i = 0; i < 60; i++) {
      String user = path.substring(1) + i;
      // A third are known at the office, a third at home, and a third not at all.
      if (i % 3 < 2) {
        assertThat(signIn(i % 3 == 0 ? office : stranger(), "/login", user)).isEqualTo(200);
      }
      String form = "user=%s&password=right-%s&new=Spring2027".formatted(user, user);
      assertThat(office.postForm(path, form).status()).as(user).isEqualTo(200);
    }

    assertThat(send(stranger(), "/login", path.substring(1) + 0, "Spring2027").status())
        .isEqualTo(200);
    assertThat(checked(12, i -> send(office, "/login", "unspent" + path, "guess" + i)))
        .isGreaterThanOrEqualTo(10);
  }

  /** Shiro makes a bare digest in a constructor, which no binding can name. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SHIRO_DIGEST")
  void anOfficeComparesItsNewPasswordsWithTheCurrentOnesAlone(Library library) {
    Http office = stranger();
    String form = "library=%1$s&user=renew%1$s%2$d&new=frühling%1$s%2$d";

    assertThat(statuses(8, i -> office.postForm("/renew", form.formatted(library, i))))
        .containsOnly(200);
    assertThat(signIn(office, "/login", "colleague")).isEqualTo(200);
  }

  @Test
  void aLoginMayLookForADefaultPasswordEachTime() {
    Http home = stranger();

    assertThat(statuses(30, i -> send(home, "/nag", "nagged", "right-nagged"))).containsOnly(200);
  }

  @Test
  void aResetEndsTheWaitsOfAnAccount() {
    signIn(stranger(), "/login", "besieged");
    assertThat(guessAt("/login", "besieged")).isEqualTo(10);
    Http hotel = stranger();

    assertThat(hotel.postForm("/reset", "user=besieged&new=fresh").status()).isEqualTo(200);

    assertThat(send(hotel, "/login", "besieged", "fresh").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/key", "/every-key"})
  void aKeyThatIsFoundAmongManyIsServedHoweverOften(String path) {
    String keys = path.substring(1);
    Http office = stranger();
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, 60)
            .mapToObj(i -> "user=" + keys + "&password=right-" + keys + i % 20)
            .map(form -> office.sendAsync("POST", path, form))
            .toList();
    assertThat(replies).allMatch(reply -> reply.join().status() == 200);

    assertThat(statuses(15, i -> send(stranger(), path, keys, "right-" + keys + 19)))
        .containsOnly(200);
  }

  @Test
  void aKeyIsFoundThoughOthersBeforeItAreLocked() {
    Http owner = stranger();
    signIn(stranger(), "/login", "sought0");
    assertThat(guessAt("/login", "sought0")).isEqualTo(10);

    assertThat(send(owner, "/key", "sought", "right-sought5").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/encoders", "/columns", "/nested"})
  void oneLoginThroughTwoChecksIsOneAttempt(String path) {
    String user = path.substring(1);
    Http office = stranger();
    assertThat(statuses(15, i -> send(office, path, user + i, "right-" + user + i)))
        .containsOnly(200);

    Http guesser = stranger();
    assertThat(checked(14, i -> send(guesser, path, user + "-new", "guess" + i))).isEqualTo(10);
    assertThat(checked(14, i -> send(stranger(), path, user + 0, user + i + "?"))).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/login", "/encoders", "/columns"})
  void parallelGuessesGetNoMoreChecks(String path) {
    Http guesser = stranger();
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, 40)
            .mapToObj(
                i -> guesser.sendAsync("POST", path, "user=busy" + path + "&password=guess" + i))
            .toList();

    assertThat(replies).filteredOn(reply -> reply.join().status() != 429).hasSizeBetween(1, 10);
  }

  @Test
  void aDummyHashLocksOutNoOne() {
    signIn(stranger(), "/login", "real");

    assertThat(checked(120, i -> send(stranger(), "/login", "nobody" + i, "right-real")))
        .isEqualTo(100);

    assertThat(signIn(stranger(), "/login", "real")).isEqualTo(200);
    assertThat(signIn(stranger(), "/login", "newcomer")).isEqualTo(200);
  }

  @Test
  void manyPasswordsAtOneHashCountEach() {
    signIn(stranger(), "/login", "aliased");

    Reply batch = send(stranger(), "/passwords", "aliased", "right-aliased");

    assertThat(batch.status()).isEqualTo(429);
    assertThat(batch.header("Accepted")).isEqualTo("false");
  }

  @Test
  void onePasswordAtManyAccountsCountsEach() {
    IntStream.range(0, 20).forEach(i -> signIn(stranger(), "/login", "sprayed" + i));
    Http sprayer = stranger();

    assertThat(send(sprayer, "/key", "sprayed", "Welcome1").status()).isEqualTo(401);

    assertThat(send(sprayer, "/key", "sprayed", "Welcome2").status()).isEqualTo(429);
    assertThat(send(stranger(), "/login", "other", "Welcome1").status()).isEqualTo(429);
  }

  @Test
  void hashesThatLookLikeAHistoryBuyNoGuessesAtAnAccount() {
    signIn(stranger(), "/login", "padded0");
    Http guesser = stranger();

    statuses(10, i -> send(guesser, "/key", "padded", "padded-guess" + i));

    assertThat(send(guesser, "/key", "padded", "right-padded0").header("Accepted"))
        .isEqualTo("false");
  }

  @Test
  void requestsThatCheckNoPasswordAreNeverCounted() {
    Http office = stranger();

    assertThat(
            statuses(
                30, i -> office.postForm("/token", "user=bob&password=junk&refresh_token=" + i)))
        .containsOnly(401);

    assertThat(office.postForm("/token", "refresh_token=good").status()).isEqualTo(200);
    assertThat(signIn(office, "/token", "bob")).isEqualTo(200);
  }

  @Test
  void aCheckInsideAnotherPresetsGateCostsNothingMore() {
    Http guesser = stranger();

    assertThat(checked(12, i -> guesser.basic("gated", "guess" + i).get("/basic"))).isEqualTo(10);

    assertThat(command("status")).doesNotContain("/basic");
  }
}
