package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.ConfigReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.WeirConfig;
import dev.weir.policy.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.helpers.NOPLogger;

/** Logins as applications really shape them, each beside the innocent client that is nearest. */
class LoginShapesTest {
  private static final String CONFIG =
      """
      { logins: [
          { route: 'POST /login', account: 'user', credential: 'pass', right: 200 },
          { route: 'POST /t/{tenant}/login', account: ['path:tenant', 'user'], credential: 'pass', right: 200 },
          { route: 'POST /token', when: "field('grant_type') == 'password'", account: 'user', credential: 'pass', right: 200 },
          { route: 'POST /graphql', account: 'variables.user', credential: 'variables.pass', right: 200 },
          { route: 'POST /graphql', account: 'variables.user', credential: 'variables.otp', code: true, right: 200 },
          { route: 'POST /otp', account: 'session:pending', code: true, right: 200 },
          { route: 'POST /me/password', credential: 'current', right: 200 },
          { route: 'POST /jsf', account: 'form:name', credential: 'header:X-Pass', right: 200 },
          { route: '/admin/**', right: 'status < 400' },
      ] }
      """;

  /** An account with a familiar place has this many tries for new addresses. */
  private static final int TRIES = 10;

  private static final String HOME = "192.0.2.1";

  private final Limits limits = new Limits(() -> 0, () -> 1, NOPLogger.NOP_LOGGER);
  private final Traffic traffic = new Traffic(limits, task -> {});
  private int networks;

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    WeirConfig config = ConfigReader.read(Files.writeString(folder.resolve("weir.json"), CONFIG));
    limits.configure(config);
    traffic.configure(config, hook -> true);
    assertThat(serve(atHome(post("/login", "user=alice&pass=right")), 200)).isTrue();
  }

  @Test
  void aLoginInTheHeadersCountsAtItsAccountAndMakesNothingFamiliar() {
    FakeRequest own = post("/login", "user=alice&pass=x").with("User", "eve").with("Pass", "mine");
    assertThat(serve(own, 200)).isTrue();

    assertThat(checked(i -> post("/login", "user=d" + i + "&pass=x").with("u-ser", "alice")))
        .isBetween(TRIES, 2 * TRIES);
    close("/login", "user=alice&pass=");
    FakeRequest again = post("/login", "user=alice&pass=guess");
    again.peer = own.peer;
    assertThat(serve(again, 401)).isFalse();
    assertThat(serve(atHome(post("/login", "user=alice&pass=right")), 200)).isTrue();
  }

  @Test
  void aSecondSpellingOpensNoClosedAccount() {
    close("/login", "user=alice&pass=");

    assertThat(
            checked(i -> post("/login", "{\"user\":\"alice\",\"User\":1,\"pass\":\"g" + i + "\"}")))
        .isZero();
    String link = "{\"user\":\"bob\",\"pass\":\"right\",\"returnUrl\":\"/invite?id=7&user=alice\"}";
    assertThat(serve(post("/login", link), 200)).isTrue();
  }

  @Test
  void unreadableRequestsShareOneAllowanceThatRefusesNoOtherRequest() {
    assertThat(checked(i -> post("/login", "user: alice").with("Content-Type", "application/yaml")))
        .isEqualTo(TRIES);
    assertThat(serve(post("/login", "user=bob&pass=right"), 200)).isTrue();
  }

  @Test
  void aRequestThatFailsWhenIsNoLogin() {
    serve(atHome(post("/token", "grant_type=password&user=bob&pass=right")), 200);
    FakeRequest refresh = post("/token", "grant_type=refresh_token&user=bob&pass=junk");
    serve(refresh, 200);

    assertThat(checked(i -> atHome(post("/token", "grant_type=refresh_token&token=" + i))))
        .isEqualTo(200);
    assertThat(checked(i -> post("/token", "grant_type=x&grant_type=password&user=bob&pass=" + i)))
        .isEqualTo(TRIES);
    FakeRequest guess = post("/token", "grant_type=password&user=bob&pass=guess");
    guess.peer = refresh.peer;
    assertThat(serve(guess, 401)).isFalse();
  }

  @Test
  void oneTenantsAdminIsNotAnothers() {
    serve(atHome(post("/t/acme/login", "user=admin&pass=right")), 200);

    assertThat(
            checked(
                i -> {
                  FakeRequest own = post("/t/evil/login", "user=admin&pass=mine");
                  assertThat(serve(own, 200)).isTrue();
                  FakeRequest guess = post("/t/ac%6De/login", "user=admin&pass=" + i);
                  guess.peer = own.peer;
                  return guess;
                }))
        .isEqualTo(TRIES);
  }

  @Test
  void ordinaryQueriesAreLeftAloneAndEachEntryOfTheirRouteCounts() {
    String mutation = "{\"variables\":{\"user\":\"alice\",\"%s\":\"%d\"}}";

    assertThat(checked(i -> post("/graphql", mutation.formatted("page", i)))).isEqualTo(200);
    assertThat(checked(i -> post("/graphql", mutation.formatted("otp", i)))).isEqualTo(TRIES);
    assertThat(serve(atHome(post("/graphql", mutation.formatted("pass", 0))), 200)).isTrue();
  }

  @Test
  void codesCountForTheAccountInTheSessionAndForNoOther() {
    assertThat(checked(i -> pending("alice"))).isEqualTo(TRIES);
    assertThat(checked(i -> post("/otp", "code=" + i))).isEqualTo(200);

    assertThat(serve(pending("bob"), 200)).isTrue();
    assertThat(traffic.gaps()).isEmpty();
  }

  @Test
  void aPasswordWithoutAnAccountCountsForTheUserOrElseIsAGap() {
    assertThat(checked(i -> atHome(post("/me/password", "current=" + i)))).isEqualTo(TRIES);
    assertThat(traffic.gaps()).singleElement().asString().contains("no account");

    assertThat(
            checked(
                i -> {
                  FakeRequest change = post("/me/password", "current=guess" + i);
                  change.user = "alice";
                  return change;
                }))
        .isEqualTo(TRIES);
    assertThat(traffic.gaps()).isEmpty();
  }

  @Test
  void aPasswordThatAFilterChecksCountsByItsAddress() {
    long checked =
        IntStream.range(0, 30)
            .mapToObj(i -> atHome(post("/me/password", "current=" + i)))
            .filter(request -> serve(request, 401, Step.WORK))
            .count();

    assertThat(checked).isEqualTo(TRIES);
  }

  @Test
  void aFieldMayHaveAColonInItsName() {
    assertThat(checked(i -> post("/jsf", "form%3Aname=alice").with("X-Pass", "guess" + i)))
        .isEqualTo(TRIES);
  }

  @Test
  void imagesOfAnotherSiteLockNoPlace() {
    for (int i = 0; i < 2 * TRIES; i++) {
      FakeRequest image = atHome(new FakeRequest("GET", "/login"));
      image.query = "user=alice&pass=" + i;
      serve(image, 405);
    }

    assertThat(serve(atHome(post("/login", "user=alice&pass=right")), 200)).isTrue();
  }

  @Test
  void aPublicPageProvesNoPasswordAndOneThatHasAskedForItDoes() {
    FakeRequest junk = basic("/admin/logo.png", "junk");
    FakeRequest owner = basic("/admin/users", "right");
    serve(junk, 200);
    serve(new FakeRequest("GET", "/admin/users"), 401);
    serve(owner, 200);
    close("/login", "user=alice&pass=");

    assertThat(serve(junk, 200)).isFalse();
    assertThat(serve(owner, 200)).isTrue();
  }

  private void close(String path, String start) {
    checked(i -> post(path, start + "wrong" + i));
  }

  /** How many of 200 wrong logins the application gets. */
  private int checked(IntFunction<FakeRequest> guess) {
    return (int) IntStream.range(0, 200).filter(i -> serve(guess.apply(i), 401)).count();
  }

  private FakeRequest pending(String user) {
    FakeRequest request = post("/otp", "code=123456");
    request.session.put("pending", user);
    return request;
  }

  private FakeRequest basic(String path, String password) {
    byte[] pair = ("alice:" + password).getBytes(StandardCharsets.UTF_8);
    return fromNewNetwork(new FakeRequest("GET", path))
        .with("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
  }

  private FakeRequest post(String path, String body) {
    FakeRequest request = fromNewNetwork(new FakeRequest("POST", path));
    request.body = body;
    return request;
  }

  private FakeRequest fromNewNetwork(FakeRequest request) {
    networks++;
    request.peer = "100." + (128 + networks / 256) + "." + networks % 256 + ".1";
    return request;
  }

  private static FakeRequest atHome(FakeRequest request) {
    request.peer = HOME;
    return request;
  }

  private boolean serve(FakeRequest request, int status) {
    return serve(request, status, Step.HANDLER);
  }

  /** Returns whether the application got it. */
  private boolean serve(FakeRequest request, int status, Step last) {
    request.status = status;
    boolean isServed = take(request, Step.ARRIVAL, Step.BODY) && take(request, last);
    take(request, Step.COMMIT, Step.END);
    return isServed;
  }

  private boolean take(FakeRequest request, Step... steps) {
    HostCall call = request.at(steps);
    traffic.enter(call);
    traffic.leave(call, null, false);
    return !call.isSkipped();
  }
}
