package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What limits with routes do on every stack, and a binding that names its stack. */
abstract class RouteContract extends QuotaContract {
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
  private static final String SHOP = "https://shop.example";

  RouteContract(String module, String base, String... options) {
    super(module, base, options);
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
    assertThat(second.header("Content-Type")).startsWith("application/problem+json");
    assertThat(second.body()).contains("\"status\":429", "The limit is 1 per 3600s.");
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
    assertThat(page.header("Content-Type")).matches("(?i)text/html; ?charset=utf-8");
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
}
