package dev.weir.routes;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What limits with routes do on every stack, and a binding that names its stack. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RouteContract {
  private static final String REMAINING = "X-RateLimit-Remaining";
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
  private static final String SHOP = "https://shop.example";

  private static final List<HttpClient> POOL =
      Stream.generate(() -> HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build())
          .limit(2)
          .toList();

  private final String module;

  /** The application's context path, which routes leave out. */
  private final String base;

  private final String[] options;
  private Site site;

  RouteContract(String module, String base, String... options) {
    this.options = options;
    this.module = module;
    this.base = base;
  }

  @BeforeAll
  void start() {
    site = new Site(module, base, options);
  }

  /** A test that fails must not leave its requests to the next. */
  @AfterEach
  void release() {
    site.probe("release");
  }

  @AfterAll
  void stop() {
    try (Site ended = site) {
      assertThat(ended.process.output()).doesNotContain("\" failed: ", "failed route");
    }
  }

  @Test
  void admitsExactlyTheBudgetOfParallelRequests() {
    Http client = site.newClient();
    List<Reply> replies = inParallel(200, client, "/many/x");

    assertThat(replies).filteredOn(reply -> reply.status() == 429).hasSize(150);
    assertThat(replies)
        .filteredOn(reply -> reply.status() == 200)
        .extracting(reply -> Integer.valueOf(reply.header(REMAINING)))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 50).boxed().toList());
    assertThat(get(site.newClient(), "/many/x").status()).isEqualTo(200);
    assertThat(get(client, "/open/x").header(REMAINING)).isNull();
  }

  @Test
  void aRefusalIsAProblemWithTheQuotaAndTheWait() {
    Http client = spent();
    Reply refusal = get(client, "/few/x");

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(refusal.header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(refusal.body()).startsWith("{").contains("\"status\":429").endsWith("}");
    assertThat(refusal.header("X-RateLimit-Limit")).isEqualTo("3");
    assertThat(refusal.header(REMAINING)).isEqualTo("0");
    assertThat(Integer.valueOf(refusal.header("Retry-After"))).isBetween(1, 3600);
    assertThat(Integer.valueOf(refusal.header("X-RateLimit-Reset"))).isBetween(1, 3600);
    assertThat(client.send("HEAD", base + "/few/x", "").status()).isEqualTo(429);
    assertThat(client.post(base + "/few/x", "another method").status()).isNotEqualTo(429);
  }

  @Test
  void noSpellingOfAPathEscapes() {
    Http client = spent();
    List<String> spellings = new ArrayList<>();
    for (String path :
        "/%66ew/x /few/%78 //few/x /few//x /few/./x /open/../few/x /few/y/../x /few/%2e/x /open/%2e%2e/few/x /open/..;/few/x /few;a=b/x /few/x;a=b /few/x/ /few/x?a=b /fewx"
            .split(" ")) {
      spellings.add(base + path);
    }
    if (!base.isEmpty()) {
      spellings.addAll(List.of("/%61pp/few/x", "/app;a=b/few/x", "/other/../app/few/x"));
    }
    List<String> served =
        spellings.stream().filter(path -> site.newClient().get(path).body().equals("few")).toList();

    assertThat(served)
        .hasSizeGreaterThan(3)
        .allSatisfy(path -> assertThat(client.get(path).status()).as(path).isEqualTo(429));
  }

  /** The server may resolve it to an open page, while a framework inside takes it as it is. */
  @Test
  void aPathThatLeavesARouteByDotsStillCountsForIt() {
    Http client = site.newClient();
    get(client, "/many/../open/x");
    get(client, "/open/.hidden/many");

    assertThat(get(client, "/many/.hidden").header(REMAINING)).isEqualTo("48");
  }

  @Test
  void aUserIsCountedWhereverItIsAndNotForAClaimWithAWrongPassword() {
    for (int i = 0; i < 4; i++) {
      assertThat(get(site.newClient().basic("alice", "wrong"), "/user/x").status()).isEqualTo(401);
    }
    assertThat(
            Stream.generate(() -> get(site.newClient().basic("alice", "right"), "/user/x"))
                .limit(4))
        .extracting(reply -> reply.status() + " " + reply.header(REMAINING))
        .containsExactly("200 2", "200 1", "200 0", "429 0");
  }

  @Test
  void usersAtOneAddressHaveTheirOwnBudgetsAndSpendNoneOfTheAddress() {
    Http office = site.newClient();
    assertThat(get(office.basic("bob", "wrong"), "/user/x").status()).isEqualTo(401);
    assertThat(inParallel(5, office.basic("bob", "right"), "/user/x"))
        .extracting(Reply::status)
        .containsExactlyInAnyOrder(200, 200, 200, 429, 429);
    assertThat(get(office.basic("carol", "right"), "/user/x").header(REMAINING)).isEqualTo("2");
    assertThat(get(office, "/anyone/x").header(REMAINING)).isEqualTo("2");
  }

  @Test
  void withoutAUserTheAddressStandsIn() {
    Http client = site.newClient();
    assertThat(Stream.generate(() -> get(client, "/anyone/x").status()).limit(4))
        .containsExactly(200, 200, 200, 429);
    assertThat(get(site.newClient(), "/anyone/x").status()).isEqualTo(200);
  }

  @Test
  void aLimitThatNeedsNoUserSparesThePasswordCheck() {
    Http guesser = site.newClient().basic("dave", "wrong");
    int before = site.probe("checks");

    assertThat(Stream.generate(() -> get(guesser, "/user/x").status()).limit(12))
        .endsWith(401, 429, 429);
    assertThat(site.probe("checks") - before).isEqualTo(10);
  }

  @Test
  void aHeaderIsAKeyWhereverItComesFrom() {
    assertThat(
            Stream.of("one", "one", "two")
                .map(key -> get(site.newClient().header("X-Api-Key", key), "/open/keyed")))
        .extracting(Reply::status)
        .containsExactly(200, 429, 200);
  }

  @Test
  void aTokenIsOneKeyHoweverItsSchemeIsSpelled() {
    assertThat(
            Stream.of("Bearer one", "bEARER one", "bearer   one", "Bearer ONE")
                .map(
                    token ->
                        get(site.newClient().header("Authorization", token), "/open/token.json")))
        .extracting(Reply::status)
        .containsExactly(200, 429, 429, 200);
  }

  /** Some of these servers are set to believe the hop on the left, or any private one. */
  @Test
  void aClientCannotChooseItsAddress() {
    assertThat(
            Stream.of(1, 2, 3, 4)
                .map(
                    i ->
                        site.local()
                            .forwardedFor("192.0.2." + i + ", 10.1.2.3")
                            .header("Forwarded", "for=192.0.2." + i))
                .map(client -> get(client, "/few/x").status()))
        .containsExactly(200, 200, 200, 429);
  }

  @Test
  void aPathCountsInAnyLetterCase() {
    assertThat(get(spent(), "/few/X").status()).isEqualTo(429);
  }

  @ParameterizedTest
  @ValueSource(strings = {"async", "forward"})
  void aSecondDispatchIsNoSecondRequest(String action) {
    Http client = site.newClient();
    for (String path : List.of("/few/x?", "/anyone/x?")) {
      assertThat(Stream.generate(() -> get(client, path + action)).limit(4))
          .extracting(reply -> reply.status() + " " + reply.header(REMAINING))
          .containsExactly("200 2", "200 1", "200 0", "429 0");
    }
  }

  @Test
  void anErrorCountsOnceAndHasTheHeaders() {
    Http client = site.newClient();
    Reply error = get(client, "/anyone/x?timeout");

    assertThat(error.status()).isGreaterThanOrEqualTo(500);
    assertThat(error.header(REMAINING)).isEqualTo("2");
    assertThat(get(client, "/anyone/x").header(REMAINING)).isEqualTo("1");
  }

  @Test
  void anExceptionsPageHasTheHeaders() {
    assertThat(get(site.newClient(), "/few/x?fail"))
        .returns(500, Reply::status)
        .returns("2", reply -> reply.header(REMAINING));
  }

  @Test
  void aPlaceIsHeldUntilAnAsynchronousResponseEnds() {
    assertHasTwoPlaces(site.newClient());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "fail", "timeout"})
  void aPlaceIsFreedAfter(String action) {
    Http client = site.newClient();
    for (int i = 0; i < 3; i++) {
      Eventually.until("a place for " + action, () -> isAdmitted(client, "/slots/x?" + action));
    }
    assertHasTwoPlaces(client);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "events", "download"})
  void aPlaceIsFreedWhenTheClientCancelsIts(String action) throws IOException {
    String address = site.newAddress();
    Http client = site.local().forwardedFor(address);
    try (Socket one = open("GET", action, address);
        Socket two = open("GET", action, address)) {
      assertThat(List.of(statusLine(one), statusLine(two))).containsOnly("HTTP/1.1 200");
      assertThat(get(client, "/slots/x").status()).isEqualTo(429);
    }
    assertHasTwoPlaces(client);
  }

  /** No write can fail here, since nothing is sent after the headers. */
  @Test
  void aPlaceIsFreedAfterHeadOnAnEventStream() throws IOException {
    String address = site.newAddress();
    try (Socket head = open("HEAD", "events", address)) {
      assertThat(statusLine(head)).isEqualTo("HTTP/1.1 200");
    }
    assertHasTwoPlaces(site.local().forwardedFor(address));
  }

  @Test
  void hangingUpFreesAPlaceOnlyWhenItsBlockingHandlerHasEnded() throws IOException {
    String address = site.newAddress();
    Http client = site.local().forwardedFor(address);
    try (Socket one = open("GET", "block", address);
        Socket two = open("GET", "block", address)) {
      Eventually.until("two handlers block", () -> site.probe("held") == 2);
      assertThat(List.of(one, two)).allMatch(Socket::isConnected);
    }
    List<Integer> meanwhile =
        Stream.generate(() -> get(client, "/slots/x").status()).limit(10).toList();
    site.probe("release");

    assertThat(meanwhile).containsOnly(429);
    assertHasTwoPlaces(client);
  }

  /** It takes turns between two connections, as a pool or a proxy does. */
  @ParameterizedTest
  @CsvSource({
    "GET, none, 30",
    "GET, empty, 30",
    "HEAD, none, 30",
    "GET, sized, 6",
    "GET, async, 6"
  })
  void aClientThatWaitsForEachAnswerIsNeverRefused(String method, String action, int requests)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + site.port + base + "/open/alone?" + action))
            .method(method, BodyPublishers.noBody())
            .header("X-Forwarded-For", site.newAddress())
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(Eventually.PATIENCE)
            .build();
    for (int i = 0; i < requests; i++) {
      assertThat(POOL.get(i % 2).send(request, BodyHandlers.discarding()).statusCode())
          .as("request %d", i)
          .isLessThan(300);
    }
  }

  @Test
  void aHandlersOwnQuotaLeavesOneValueOfEachHeader() {
    Reply reply = get(site.newClient(), "/many/own?quota");

    assertThat(reply.headers().allValues("X-RateLimit-Limit")).containsExactly("50");
    assertThat(reply.headers().allValues(REMAINING)).containsExactly("49");
    assertThat(reply.headers().allValues("X-RateLimit-Reset")).hasSize(1);
  }

  /** Spring reads the field and Vert.x the header. Some servers read neither. */
  @Test
  void aPostCountsAsADeleteOnlyWhereTheApplicationTakesItForOne() {
    Http client = site.newClient();
    Http overriding = client.header("X-HTTP-Method-Override", "DELETE");
    overriding.postForm(base + "/open/order", "_method=DELETE");

    assertThat(overriding.postForm(base + "/open/order", "_method=DELETE").status() == 429)
        .isEqualTo(overridesMethods());
    assertThat(client.postForm(base + "/open/order", "a=b").status())
        .as("a plain post, after two requests that each counted once")
        .isNotEqualTo(429);
  }

  /**
   * For a server that upgrades to HTTP/2, where a client cancels a stream and not the connection.
   */
  void assertKeepsPlacesOverHttp2() throws IOException, InterruptedException {
    HttpClient http2 = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    String address = site.newAddress();
    Function<String, HttpRequest> to =
        path ->
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + site.port + base + path))
                .header("X-Forwarded-For", address)
                .build();
    http2.send(to.apply("/open/x"), BodyHandlers.discarding());
    HttpResponse<Void> own = http2.send(to.apply("/many/x?quota"), BodyHandlers.discarding());
    assertThat(own.version()).isEqualTo(HttpClient.Version.HTTP_2);
    assertThat(own.headers().allValues(REMAINING)).containsExactly("49");
    for (String action : List.of("none", "sized", "empty", "async", "none")) {
      assertThat(
              http2.send(to.apply("/open/alone?" + action), BodyHandlers.discarding()).statusCode())
          .as(action)
          .isLessThan(300);
    }

    Http client = site.local().forwardedFor(address);
    try (InputStream one =
            http2.send(to.apply("/slots/x?events"), BodyHandlers.ofInputStream()).body();
        InputStream two =
            http2.send(to.apply("/slots/x?events"), BodyHandlers.ofInputStream()).body()) {
      assertThat(List.of(one.read(), two.read())).containsOnly((int) '.');
      assertThat(get(client, "/slots/x").status()).isEqualTo(429);
    }
    assertHasTwoPlaces(client);
  }

  void assertThatAnOpenWebSocketHoldsNoPlace() {
    String address = site.newAddress();
    URI uri = URI.create("ws://127.0.0.1:" + site.port + base + "/slots/x?socket");
    WebSocket socket =
        POOL.get(0)
            .newWebSocketBuilder()
            .header("X-Forwarded-For", address)
            .buildAsync(uri, new WebSocket.Listener() {})
            .join();
    try {
      assertHasTwoPlaces(site.local().forwardedFor(address));
    } finally {
      socket.abort();
    }
  }

  boolean overridesMethods() {
    return true;
  }

  @Test
  void aScriptCanReadARefusalOnlyWhereTheApplicationAllowsItsOrigin() {
    Http client = site.newClient();
    Http shop = client.header("Origin", SHOP);
    Http preflight = shop.header("Access-Control-Request-Method", "GET");
    for (String path : List.of("/many/x", "/anyone/x")) {
      assertThat(preflight.send("OPTIONS", base + path, "").header(ALLOW_ORIGIN)).isEqualTo(SHOP);
    }
    assertThat(get(shop, "/many/x").header(REMAINING)).isEqualTo("49");
    inParallel(49, shop, "/many/x");
    inParallel(3, shop, "/anyone/x");

    for (String path : List.of("/many/x", "/anyone/x")) {
      assertThat(preflight.send("OPTIONS", base + path, "").status()).isLessThan(300);
      Reply refusal = get(shop, path);
      assertThat(refusal.status()).isEqualTo(429);
      assertThat(refusal.headers().allValues(ALLOW_ORIGIN)).containsExactly(SHOP);
      assertThat(refusal.header("Access-Control-Allow-Credentials")).isEqualTo("true");
      assertThat(refusal.header("Access-Control-Expose-Headers"))
          .contains("Retry-After", REMAINING);
    }
    Http stranger = site.newClient().header("Origin", "https://other.example");
    inParallel(3, stranger, "/few/x");
    assertThat(get(stranger, "/few/x"))
        .returns(429, Reply::status)
        .returns(null, reply -> reply.header(ALLOW_ORIGIN));
  }

  @Test
  void aBindingGetsItsCallerAndItsRefusalFromTheStack() {
    // The hop on the left is the client's own invention, which some of these servers believe.
    String address = site.newAddress();
    Reply first = get(site.local().forwardedFor("192.0.2.1, " + address), "/open/bound");
    Reply second = get(site.local().forwardedFor("192.0.2.2, " + address), "/open/bound");

    assertThat(List.of(first.status(), second.status())).containsExactly(200, 429);
    assertThat(second.header("Retry-After")).isNotNull();
    assertThat(second.header("Content-Type")).startsWith("application/json");
    assertThat(second.body()).contains("retryAfterMs");
    assertThat(get(site.newClient(), "/open/bound").status()).isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/open/bound", "/few/x", "/anyone/x"})
  void aBrowserIsToldHowLongToWaitOnAPage(String path) {
    Http client = site.newClient();
    inParallel(3, client, path);
    Reply page = get(client.header("Accept", "text/html,application/xhtml+xml,*/*;q=0.8"), path);
    Reply oldJava = get(client.header("Accept", "text/html, image/gif, image/jpeg, */*"), path);

    assertThat(page.status()).isEqualTo(429);
    assertThat(page.header("Content-Type")).startsWith("text/html");
    assertThat(page.body()).startsWith("<!doctype html>").contains("Try again in 60 minutes.");
    assertThat(oldJava.body()).startsWith("{");
  }

  @Test
  void aScriptCanReadTheWaitOfABindingsRefusal() {
    Http shop = site.newClient().header("Origin", SHOP);
    get(shop, "/open/bound");

    assertThat(get(shop, "/open/bound").header("Access-Control-Expose-Headers"))
        .isEqualTo("Retry-After");
  }

  /** A server may answer a moment before it has ended the request, so a place is waited for. */
  private void assertHasTwoPlaces(Http client) {
    List<CompletableFuture<Reply>> held = new ArrayList<>();
    Eventually.until(
        "two requests are held",
        () -> {
          held.removeIf(CompletableFuture::isDone);
          if (held.size() < 2) {
            held.add(client.sendAsync("GET", base + "/slots/x?hold", ""));
          }
          return site.probe("held") == 2;
        });
    Reply third = get(client, "/slots/x");
    Reply neighbour = get(site.newClient(), "/slots/x");
    site.probe("release");

    assertThat(List.of(third.status(), neighbour.status())).containsExactly(429, 200);
    assertThat(held).extracting(reply -> reply.join().body()).containsExactly("slots", "slots");
    Eventually.until("a place is free again", () -> isAdmitted(client, "/slots/x"));
  }

  private boolean isAdmitted(Http client, String path) {
    try {
      return get(client, path).status() != 429;
    } catch (UncheckedIOException dropped) {
      // The JDK's server answers an exception by closing the connection.
      return true;
    }
  }

  /** A request for a place, on a connection that the test can close. */
  private Socket open(String method, String action, String address) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port);
    socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
    String request = "%s %s/slots/x?%s HTTP/1.1\r\nHost: site\r\nX-Forwarded-For: %s\r\n\r\n";
    socket
        .getOutputStream()
        .write(request.formatted(method, base, action, address).getBytes(US_ASCII));
    return socket;
  }

  private static String statusLine(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes(12), US_ASCII);
  }

  /** A client that has used up {@code /few/x}. */
  private Http spent() {
    Http client = site.newClient();
    assertThat(inParallel(3, client, "/few/x")).extracting(Reply::body).containsOnly("few");
    return client;
  }

  private List<Reply> inParallel(int count, Http client, String path) {
    List<CompletableFuture<Reply>> open =
        Stream.generate(() -> client.sendAsync("GET", base + path, "")).limit(count).toList();
    return open.stream().map(CompletableFuture::join).toList();
  }

  Reply get(Http client, String path) {
    return client.get(base + path);
  }

  Site site() {
    return site;
  }
}
