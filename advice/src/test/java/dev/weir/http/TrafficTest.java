package dev.weir.http;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.HeaderReader;
import dev.weir.config.ConfigReader;
import dev.weir.config.RouteHook.Step;
import dev.weir.config.RouteHook.Term;
import dev.weir.policy.Limits;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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

  /** A request and its response. */
  private static final class Exchange implements HostCall {
    final Map<String, String> sent = new HashMap<>();
    final Map<Object, Object> answered = new HashMap<>();
    final String method;
    final String path;
    int status = 200;
    String user;
    Term failing;

    Exchange(String method, String path) {
      this.method = method;
      this.path = path;
    }

    Exchange with(String name, String value) {
      sent.put(name, value);
      return this;
    }

    @Override
    public boolean has(Term term) {
      return false;
    }

    @Override
    public Object get(Term term, Object... variables) {
      if (term == failing) {
        return HeaderReader.FAILED;
      }
      return switch (term) {
        case BYTES -> 1;
        case LENGTH -> answered.get("Content-Length");
        case ID -> this;
        case METHOD -> method;
        case PATH -> path;
        case PEER -> "203.0.113.7";
        case HEADER, HEADERS -> sent.get((String) variables[0]);
        case RESPONSE_HEADER -> answered.get(variables[0]);
        case SET_HEADER -> answered.put(variables[0], variables[1]);
        case STATUS -> status;
        case USER -> user;
        default -> null;
      };
    }

    @Override
    public String text(Term term, Object... variables) {
      return term == failing ? null : Objects.toString(get(term, variables), null);
    }
  }

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    String config =
        """
        { limits: {
            once: { kind: 'budget', routes: ['/once'], maxCalls: 1, windowMs: 1000 },
            users: { kind: 'budget', routes: ['/users'], per: ['user'], maxCalls: 1, windowMs: 1000 },
            alone: { kind: 'concurrency', routes: ['/alone'], per: ['user'], maxConcurrent: 1 } } }
        """;
    Limits limits = new Limits(() -> 0, () -> 0, NOPLogger.NOP_LOGGER);
    limits.configure(ConfigReader.read(Files.writeString(folder.resolve("weir.json"), config)));
    traffic = new Traffic(limits);
  }

  /** Returns whether it was admitted. */
  private boolean serve(Exchange exchange) {
    boolean isAdmitted = isAdmitted(traffic.arrive(Step.ARRIVAL, exchange));
    take(Step.END, exchange);
    return isAdmitted;
  }

  /** Leaves the hook's method, too. */
  private static boolean isAdmitted(OpenRequest request) {
    if (request != null) {
      request.endWork();
    }
    return request == null || request.refusal() == null;
  }

  private void take(Step step, Exchange exchange) {
    isAdmitted(traffic.proceed(step, exchange));
  }

  private boolean takesPlace(Exchange exchange) {
    return isAdmitted(traffic.arrive(Step.ARRIVAL, exchange))
        && isAdmitted(traffic.admitUser(exchange, null));
  }

  private static Exchange preflight(String origin) {
    return new Exchange("OPTIONS", "/once")
        .with("Origin", origin)
        .with("Access-Control-Request-Method", "GET");
  }

  private void allow(String origin, String answer) {
    Exchange preflight = preflight(origin);
    preflight.answered.put(ALLOW_ORIGIN, answer);
    serve(preflight);
  }

  private Map<Object, Object> refusalTo(String origin, String host) {
    Exchange exchange = new Exchange("GET", "/once").with("Origin", origin).with("Host", host);
    assertThat(serve(exchange)).isFalse();
    return exchange.answered;
  }

  private boolean takesPlaceAndIsDropped() {
    return takesPlace(new Exchange("GET", "/alone"));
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
    Exchange held = new Exchange("GET", "/alone");
    takesPlace(held);
    System.gc();
    traffic.sweep(0);

    assertThat(takesPlaceAndIsDropped()).isFalse();
    take(Step.END, held);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void aRequestThatTheHostForgetsLosesItsPlaceAfterTenSilentMinutes() {
    Exchange stream = new Exchange("GET", "/alone");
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
  void aThreadKeepsItsRequestsPlaceHoweverLongItWorks() {
    Exchange export = new Exchange("GET", "/alone");
    takesPlace(export);
    OpenRequest working = traffic.proceed(Step.WORK, export);
    traffic.sweep(0);
    traffic.sweep(MINUTES.toNanos(60));
    take(Step.HANG_UP, export);
    assertThat(takesPlaceAndIsDropped()).isFalse();

    working.endWork();
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void headIsNoWayToRunManyExportsAtOnce() {
    Exchange head = new Exchange("HEAD", "/alone");
    takesPlace(head);
    OpenRequest working = traffic.proceed(Step.WORK, head);
    take(Step.WRITE, head);
    assertThat(takesPlaceAndIsDropped()).isFalse();

    working.endWork();
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void hangingUpDuringTheLoginEscapesNoLimitPerUser() {
    assertThat(takesPlace(new Exchange("GET", "/users"))).isTrue();
    Exchange hasty = new Exchange("GET", "/users");
    isAdmitted(traffic.arrive(Step.ARRIVAL, hasty));
    take(Step.HANG_UP, hasty);

    assertThat(isAdmitted(traffic.admitUser(hasty, null))).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"PATH", "METHOD", "ID"})
  void anExpressionThatFailsOpensNoRoute(Term term) {
    Exchange exchange = new Exchange("GET", "/once");
    exchange.failing = term;

    assertThat(isAdmitted(traffic.arrive(Step.ARRIVAL, exchange))).isTrue();
    take(Step.END, exchange);
    assertThat(serve(exchange)).isFalse();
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
    serve(new Exchange("GET", "/once"));

    assertThat(serve(preflight(SHOP).with("Authorization", "Basic Og=="))).isFalse();
    assertThat(serve(preflight(SHOP).with("Cookie", "a=b"))).isFalse();
  }

  /** A handler that ignores the method would otherwise take any number of forms. */
  @Test
  void aRequestWithABodyIsNoPreflight() {
    allow(SHOP, SHOP);
    serve(new Exchange("GET", "/once"));

    assertThat(serve(preflight(SHOP).with("Content-Length", "12"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Transfer-Encoding", "chunked"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Content-Type", "application/json"))).isFalse();
    assertThat(serve(preflight(SHOP).with("Content-Length", "0"))).isTrue();
  }

  @Test
  void aRefusalAllowsNoMoreThanTheApplicationDid() {
    allow(SHOP, "*");
    allow("https://other.example", SHOP);
    serve(new Exchange("GET", "/once"));

    assertThat(refusalTo(SHOP, null))
        .containsEntry(ALLOW_ORIGIN, SHOP)
        .doesNotContainKey("Access-Control-Allow-Credentials");
    assertThat(refusalTo(SHOP, "intranet.example")).doesNotContainKey(ALLOW_ORIGIN);
    assertThat(refusalTo("https://other.example", null)).doesNotContainKey(ALLOW_ORIGIN);
  }

  @Test
  void inventedOriginsDisplaceOnlyThoseThatAreNotInUse() {
    allow(SHOP, SHOP);
    serve(new Exchange("GET", "/once"));
    for (int i = 0; i < 2000; i++) {
      allow("https://" + i + ".example", "*");
      assertThat(refusalTo(SHOP, null)).containsKey(ALLOW_ORIGIN);
    }

    assertThat(refusalTo("https://0.example", null)).doesNotContainKey(ALLOW_ORIGIN);
  }

  @Test
  void usersAreMissedOnlyWhilePagesAreServedAndNoneHasReachedAHandler() {
    Exchange challenged = new Exchange("GET", "/users");
    challenged.status = 401;
    serve(challenged);
    assertThat(traffic.coverage().gap()).isNull();

    serve(new Exchange("GET", "/users"));
    assertThat(traffic.coverage().gap()).contains("count nothing");

    takesPlaceAndIsDropped();
    assertThat(traffic.coverage().gap()).isNull();
  }

  @Test
  void theOperatorIsWarnedUntilARouteHasCountedARequestAndAUser() {
    serve(new Exchange("GET", "/shop/users"));
    assertThat(traffic.coverage().warning()).contains("no request has been counted");

    serve(new Exchange("GET", "/once"));
    assertThat(traffic.coverage().warning()).isNull();

    takesPlaceAndIsDropped();
    assertThat(traffic.coverage().warning()).contains("have seen no user");

    Exchange signedIn = new Exchange("GET", "/users");
    signedIn.user = "alice";
    takesPlace(signedIn);
    assertThat(traffic.coverage().warning()).isNull();
  }
}
