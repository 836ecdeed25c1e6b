package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans and keys come from the claims of a token that the host has verified, and of no other. */
class ClaimsIT {
  private static final String CONFIG =
      """
      {
        gateway: { trustedProxies: ["127.0.0.1"] },
        limits: {
          users: { kind: "budget", routes: ["/user/**"], per: ["user"], windowMs: 3600000,
            maxCalls: 1, plan: "claim:plan", plans: { pro: 3, gold: 5 } },
          tenants: { kind: "budget", routes: ["/anyone/**"], per: ["claim:org.id"], windowMs: 3600000,
            maxCalls: 1, plan: "claim:org.plan", plans: { pro: 3 } },
        },
      }
      """;
  private static final String LIMIT = "X-RateLimit-Limit";

  @Nested
  @Tag("matrix")
  class Quarkus extends Contract {
    Quarkus() {
      super("");
    }

    @Override
    Jvm trusting(Path keys) {
      return Launchers.quarkus()
          .options(
              "-Dmp.jwt.verify.publickey.location=" + keys,
              "-Dmp.jwt.verify.issuer=" + Issuer.NAME);
    }
  }

  @Nested
  @Tag("matrix")
  class Micronaut extends Contract {
    Micronaut() {
      super("/app");
    }

    @Override
    Jvm trusting(Path keys) {
      return Jvm.jar(Site.jar("micronaut"))
          .options("-Dmicronaut.security.token.jwt.signatures.jwks-static.test.path=file:" + keys);
    }
  }

  @Nested
  class Vertx extends Contract {
    Vertx() {
      super("");
    }

    @Override
    Jvm trusting(Path keys) {
      return Jvm.mainClass("com.example.routes.vertx.VertxTokens", Site.jar("vertx"))
          .args(keys.toString());
    }
  }

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  private abstract static class Contract {
    private final String base;
    private Issuer issuer;
    private Site site;

    Contract(String base) {
      this.base = base;
    }

    /** The host, set to accept the tokens of this key set. */
    abstract Jvm trusting(Path keys);

    @BeforeAll
    void start() throws GeneralSecurityException {
      issuer = new Issuer();
      site = new Site(trusting(issuer.keySet()).agentConfig(CONFIG), base);
    }

    @AfterAll
    void stop() {
      site.close();
      assertThat(site.process.output()).doesNotContain("\" failed: ", "at dev.weir.");
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        quoteCharacter = '"',
        textBlock =
            """
            ann | 'plan': 'pro'                   | 3
            bea | 'plan': ['pro', 'gold', 'none'] | 5
            cy  | 'plan': 'unknown'               | 1
            dan | 'other': 'pro'                  | 1
            """)
    void aClaimPicksThePlan(String user, String claims, int calls) throws GeneralSecurityException {
      String token = issuer.token(user, claims);

      for (int i = 0; i < calls; i++) {
        assertThat(get("/user/x", token).status()).isEqualTo(200);
      }
      assertThat(get("/user/x", token).status()).isEqualTo(429);
    }

    @Test
    void aNestedClaimPicksThePlan() throws GeneralSecurityException {
      String token = issuer.token("eve", "'org': {'id': 'hooli', 'plan': 'pro'}");

      assertThat(get("/anyone/x", token).header(LIMIT)).isEqualTo("3");
    }

    @Test
    void theUsersOfOneTenantShareItsBudget() throws GeneralSecurityException {
      assertThat(
              Stream.of(
                  issuer.token("fay", "'org': {'id': 7}"),
                  issuer.token("gus", "'org': {'id': 7}"),
                  issuer.token("fay", "'org': {'id': 8}")))
          .map(token -> get("/anyone/x", token).status())
          .containsExactly(200, 429, 200);
    }

    @Test
    void aTokenThatTheHostRejectsGetsNoPlanAndSpendsNothing() throws GeneralSecurityException {
      String claims = "'plan': 'pro', 'org': {'id': 'acme', 'plan': 'pro'}";
      List<String> rejected =
          List.of(
              new Issuer().token("hal", claims),
              Issuer.unsignedToken("hal", claims),
              issuer.token("hal", claims, Instant.now().minus(Duration.ofDays(1))));
      for (String token : rejected) {
        assertThat(get("/user/x", token).status()).isEqualTo(401);
        // Quarkus and Vert.x turn it away here too, and Micronaut serves it as nobody's.
        Reply open = get("/anyone/x", token);
        assertThat(open.header(LIMIT)).isEqualTo(open.status() == 401 ? null : "1");
      }

      String genuine = issuer.token("hal", claims);
      assertThat(Stream.of("/user/x", "/anyone/x"))
          .map(page -> get(page, genuine).header(SiteFixture.REMAINING))
          .containsExactly("2", "2");
    }

    /** Each request comes from a new address, so that only its token can tie it to another. */
    private Reply get(String page, String token) {
      return site.newClient().bearer(token).get(base + page);
    }
  }
}
