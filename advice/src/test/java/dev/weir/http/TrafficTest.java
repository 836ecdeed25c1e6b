package dev.weir.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.config.ConfigReader;
import dev.weir.config.RouteHook.Term;
import dev.weir.policy.Limits;
import dev.weir.policy.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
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
      return switch (term) {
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
      return Objects.toString(get(term, variables), null);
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
    boolean isAdmitted = !(traffic.arrive(exchange) instanceof Refusal);
    traffic.end(exchange);
    return isAdmitted;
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
    Exchange exchange = new Exchange("GET", "/alone");
    traffic.arrive(exchange);
    return traffic.admitUser(exchange, null) == null;
  }

  @Test
  @Timeout(60)
  void aRequestThatTheHostDropsLosesItsPlace() throws InterruptedException {
    assertThat(takesPlaceAndIsDropped()).isTrue();
    while (!takesPlaceAndIsDropped()) {
      System.gc();
      if (Thread.interrupted()) {
        throw new InterruptedException("the place was never freed");
      }
    }
  }

  @Test
  void aRequestThatTheHostStillHasKeepsItsPlace() {
    Exchange held = new Exchange("GET", "/alone");
    traffic.arrive(held);
    traffic.admitUser(held, null);
    System.gc();

    assertThat(takesPlaceAndIsDropped()).isFalse();
    traffic.end(held);
    assertThat(takesPlaceAndIsDropped()).isTrue();
  }

  @Test
  void preflightsThatAreServedLikeAnyRequestCountButThoseOfAnAllowedOriginDoNot() {
    allow(SHOP, SHOP);

    assertThat(serve(preflight("https://a.example"))).as("the one that shows it").isTrue();
    assertThat(serve(preflight("https://b.example"))).isTrue();
    assertThat(serve(preflight("https://c.example"))).isFalse();
    assertThat(traffic.arrive(preflight(SHOP))).isInstanceOf(Ending.class);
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
    traffic.arrive(signedIn);
    traffic.admitUser(signedIn, null);
    assertThat(traffic.coverage().warning()).isNull();
  }
}
