package dev.weir.http;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.ConfigReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.policy.Limits;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.helpers.NOPLogger;

/** The cases that a server cannot be made to show on demand. */
class TrafficTest {
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
  private static final String SHOP = "https://shop.example";

  private Traffic traffic;

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    String config =
        """
        { limits: {
            once: { kind: 'budget', routes: ['/once'], maxCalls: 1, windowMs: 1000 },
            users: { kind: 'budget', routes: ['/users'], per: ['user'], maxCalls: 1, windowMs: 1000 },
            mail: { kind: 'budget', routes: ['/mail'], per: ['field:to'], maxCalls: 1, windowMs: 1000 },
            sites: { kind: 'budget', routes: ['/sites'], per: ['cookie:id'], maxCalls: 1, windowMs: 1000 },
            alone: { kind: 'concurrency', routes: ['/alone'], per: ['user'], maxConcurrent: 1 } } }
        """;
    Limits limits = new Limits(() -> 0, () -> 0, NOPLogger.NOP_LOGGER);
    limits.configure(ConfigReader.read(Files.writeString(folder.resolve("weir.json"), config)));
    traffic = new Traffic(limits, Runnable::run);
  }

  /** Returns whether it was admitted. */
  private boolean serve(FakeRequest exchange) {
    boolean isAdmitted = take(Step.ARRIVAL, exchange);
    take(Step.END, exchange);
    return isAdmitted;
  }

  /** Enters and leaves a hook's method, and returns whether that ran. */
  private boolean take(Step step, FakeRequest exchange) {
    HostCall call = enter(step, exchange);
    traffic.leave(call, null, false);
    return !call.isSkipped();
  }

  private HostCall enter(Step step, FakeRequest exchange) {
    HostCall call = exchange.at(step);
    traffic.enter(call);
    return call;
  }

  private boolean takesPlace(FakeRequest exchange) {
    return take(Step.ARRIVAL, exchange) && take(Step.HANDLER, exchange);
  }

  private static FakeRequest preflight(String origin) {
    return new FakeRequest("OPTIONS", "/once")
        .with("Origin", origin)
        .with("Access-Control-Request-Method", "GET");
  }

  private void allow(String origin, String answer) {
    FakeRequest preflight = preflight(origin);
    preflight.answered.put(ALLOW_ORIGIN, answer);
    serve(preflight);
  }

  private Map<String, String> refusalTo(String origin, String host) {
    FakeRequest exchange =
        new FakeRequest("GET", "/once").with("Origin", origin).with("Host", host);
    assertThat(serve(exchange)).isFalse();
    return exchange.answered;
  }

  private boolean takesPlaceAndIsDropped() {
    return takesPlace(new FakeRequest("GET", "/alone"));
  }

  @Test
  @Timeout(60)
  void aRequestThatTheHostDropsLosesItsPlace() throws InterruptedException {
    assertThat(takesPlaceAndIsDropped()).isTrue();
    while (!takesPlaceAndIsDropped()) {
      System.gc();
      traffic.sweep(0);
      if (Thread.interrupted()) {
        throw new InterruptedException("the place was never freed");
      }
    }
  }

  @Test
  void aRequestThatTheHostStillHasKeepsItsPlace() {
    FakeRequest held = new FakeRequest("GET", "/alone");
    takesPlace(held);
    System.gc();
    traffic.sweep(0);

    assertThat(takesPlaceAndIsDropped()).isFalse();
    take(Step.END, held);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void aRequestThatTheHostForgetsLosesItsPlaceAfterTenSilentMinutes() {
    FakeRequest stream = new FakeRequest("GET", "/alone");
    takesPlace(stream);
    traffic.sweep(0);
    take(Step.WRITE, stream);
    traffic.sweep(MINUTES.toNanos(9));
    traffic.sweep(MINUTES.toNanos(18));
    assertThat(takesPlaceAndIsDropped()).isFalse();

    traffic.sweep(MINUTES.toNanos(19));
    assertThat(takesPlaceAndIsDropped()).isTrue();
    Reference.reachabilityFence(stream);
  }

  @Test
  void aValueThatComesTwiceAlikeHasItsOwnCount() {
    assertThat(mails("to=ann", "to=ann")).isTrue();
    assertThat(mails("to=bob", "to=bob")).isTrue();
    assertThat(mails("", "to=ann")).isFalse();
    assertThat(visits("id=1; id=1")).isTrue();
    assertThat(visits("id=2; id=2")).isTrue();
    assertThat(visits("id=1")).isFalse();
  }

  @Test
  void valuesThatDifferShareOneCount() {
    assertThat(mails("to=new1", "to=ann")).isTrue();
    assertThat(mails("to=new2", "to=ann")).isFalse();
    assertThat(mails("to=new3", "to=new3,ann")).isFalse();
  }

  private boolean mails(String query, String form) {
    FakeRequest request = new FakeRequest("POST", "/mail");
    request.query = query;
    request.body = form;
    return take(Step.ARRIVAL, request) && take(Step.BODY, request);
  }

  private boolean visits(String cookies) {
    return serve(new FakeRequest("GET", "/sites").with("Cookie", cookies));
  }

  @Test
  void aSweepDuringItsArrivalDoesNotTakeARequestForForgotten() {
    FakeRequest held = new FakeRequest("GET", "/alone");
    held.whileArriving = () -> traffic.sweep(MINUTES.toNanos(60));
    takesPlace(held);

    assertThat(takesPlaceAndIsDropped()).isFalse();
    take(Step.END, held);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void aThreadKeepsItsRequestsPlaceHoweverLongItWorks() {
    FakeRequest export = new FakeRequest("GET", "/alone");
    takesPlace(export);
    HostCall working = enter(Step.WORK, export);
    traffic.sweep(0);
    traffic.sweep(MINUTES.toNanos(60));
    take(Step.HANG_UP, export);
    assertThat(takesPlaceAndIsDropped()).isFalse();

    traffic.leave(working, null, false);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void headIsNoWayToRunManyExportsAtOnce() {
    FakeRequest head = new FakeRequest("HEAD", "/alone");
    takesPlace(head);
    HostCall working = enter(Step.WORK, head);
    take(Step.WRITE, head);
    assertThat(takesPlaceAndIsDropped()).isFalse();

    traffic.leave(working, null, false);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void hangingUpDuringTheLoginEscapesNoLimitPerUser() {
    assertThat(takesPlace(new FakeRequest("GET", "/users"))).isTrue();
    FakeRequest hasty = new FakeRequest("GET", "/users");
    take(Step.ARRIVAL, hasty);
    take(Step.HANG_UP, hasty);

    assertThat(take(Step.HANDLER, hasty)).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"ROUTED", "METHOD", "ID"})
  void anExpressionThatFailsOpensNoRoute(Term term) {
    FakeRequest exchange = new FakeRequest("GET", "/once");
    exchange.failing = term;

    assertThat(take(Step.ARRIVAL, exchange)).isTrue();
    take(Step.END, exchange);
    assertThat(serve(exchange)).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"ROUTED", "METHOD", "ID"})
  void aTermThatDoesNotFitTheHostRefusesNobody(Term term) {
    FakeRequest exchange = new FakeRequest("GET", "/once");
    exchange.misfit = term;

    assertThat(List.of(serve(exchange), serve(exchange))).containsOnly(true);
  }

  @Test
  void preflightsThatAreServedLikeAnyRequestCountButThoseOfAnAllowedOriginDoNot() {
    allow(SHOP, SHOP);

    assertThat(serve(preflight("https://a.example"))).as("the one that shows it").isTrue();
    assertThat(serve(preflight("https://b.example"))).isTrue();
    assertThat(serve(preflight("https://c.example"))).isFalse();
    assertThat(serve(preflight(SHOP))).isTrue();
  }

  @Test
  void aRequestWithACredentialIsNoPreflight() {
    serve(new FakeRequest("GET", "/once"));

    assertThat(serve(preflight(SHOP).with("Authorization", "Basic Og=="))).isFalse();
    assertThat(serve(preflight(SHOP).with("Cookie", "a=b"))).isFalse();
  }

  /** A handler that ignores the method would otherwise take any number of forms. */
  @Test
  void aRequestWithABodyIsNoPreflight() {
    allow(SHOP, SHOP);
    serve(new FakeRequest("GET", "/once"));

    assertThat(serve(preflight(SHOP).with("Content-Length", "12"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Transfer-Encoding", "chunked"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Content-Type", "application/json"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Content-Length", "0"))).isTrue();
  }

  @Test
  void aRefusalAllowsNoMoreThanTheApplicationDid() {
    allow(SHOP, "*");
    allow("https://other.example", SHOP);
    serve(new FakeRequest("GET", "/once"));

    assertThat(refusalTo(SHOP, null))
        .containsEntry(ALLOW_ORIGIN, SHOP)
        .doesNotContainKey("Access-Control-Allow-Credentials");
    assertThat(refusalTo(SHOP, "intranet.example")).doesNotContainKey(ALLOW_ORIGIN);
    assertThat(refusalTo("https://other.example", null)).doesNotContainKey(ALLOW_ORIGIN);
  }

  @Test
  void inventedOriginsDisplaceOnlyThoseThatAreNotInUse() {
    allow(SHOP, SHOP);
    serve(new FakeRequest("GET", "/once"));
    for (int i = 0; i < 2000; i++) {
      allow("https://" + i + ".example", "*");
      assertThat(refusalTo(SHOP, null)).containsKey(ALLOW_ORIGIN);
    }

    assertThat(refusalTo("https://0.example", null)).doesNotContainKey(ALLOW_ORIGIN);
  }

  @Test
  void usersAreMissedOnlyWhilePagesAreServedAndNoneHasReachedAHandler() {
    FakeRequest challenged = new FakeRequest("GET", "/users");
    challenged.status = 401;
    serve(challenged);
    assertThat(traffic.coverage.gap()).isNull();

    serve(new FakeRequest("GET", "/users"));
    assertThat(traffic.coverage.gap()).contains("count nothing");

    takesPlaceAndIsDropped();
    assertThat(traffic.coverage.gap()).isNull();
  }

  @Test
  void theOperatorIsWarnedUntilARouteHasCountedARequestAndAUser() {
    serve(new FakeRequest("GET", "/shop/users"));
    assertThat(traffic.coverage.warning()).contains("no request has been counted");

    serve(new FakeRequest("GET", "/once"));
    assertThat(traffic.coverage.warning()).isNull();

    takesPlaceAndIsDropped();
    assertThat(traffic.coverage.warning()).contains("have seen no user");

    FakeRequest signedIn = new FakeRequest("GET", "/users");
    signedIn.user = "alice";
    takesPlace(signedIn);
    assertThat(traffic.coverage.warning()).isNull();
  }
}
