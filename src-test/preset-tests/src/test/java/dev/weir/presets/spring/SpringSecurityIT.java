package dev.weir.presets.spring;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.LDAPException;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.presets.BearerContract;
import dev.weir.presets.Directory;
import dev.weir.presets.Fresh;
import dev.weir.presets.PresetContract;
import dev.weir.presets.ProxyContract;
import dev.weir.presets.Route;
import dev.weir.presets.plain.PlainHosts;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The servlet preset. {@link ForwardingStrategyIT} has the other forwarding strategies. */
class SpringSecurityIT {
  @Nested
  class Boot3 extends ServletContract {
    private final Directory directory = new Directory();

    Boot3() throws LDAPException {
      super(Boot.SERVLET_BOOT3, "native");
    }

    @Override
    protected Jvm application() {
      return super.application().options(directory.option());
    }

    @AfterAll
    void stopDirectory() {
      directory.close();
    }

    @ParameterizedTest
    @CsvSource({
      "alice0, álice0",
      "alice1, ALICE1",
      "alice2, ' alice2 '",
      "alice3, Älice3@example.org"
    })
    void whatADatabaseTakesForOneNameSharesItsStrikes(String user, String spelling) {
      assertSharedStrikes(Route.basic("/database/page"), user, spelling);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%S", "  %s ", "%s@example.org"})
    void whatADirectoryTakesForOneNameSharesItsStrikes(String spelling) throws LDAPException {
      String user = directory.newUser();
      assertSharedStrikes(Route.basic("/directory/page"), user, spelling.formatted(user));
    }

    @Test
    void guessesOnAWebSocketCountForTheirAccountAlone() throws InterruptedException {
      String victim = Fresh.user();
      String bystander = Fresh.user();
      try (LoginSocket socket = new LoginSocket(app().port())) {
        assertThat(socket.logIn(victim, Route.passwordOf(victim))).isEqualTo(Route.PRIVATE);
        for (int i = 0; i < MAX_ATTEMPTS; i++) {
          assertThat(socket.logIn(victim, Fresh.guess())).isEqualTo("Bad credentials");
        }

        assertThat(socket.logIn(victim, Route.passwordOf(victim))).contains("too many failed");
        assertThat(socket.logIn(bystander, Route.passwordOf(bystander))).isEqualTo(Route.PRIVATE);
      }
      BASIC.assertAdmits(app().newClient(), victim);
      app().process().awaitOutput("address cannot be read");
    }
  }

  @Nested
  class Boot4 extends ServletContract {
    Boot4() {
      super(Boot.SERVLET_BOOT4, "none");
    }

    /** Tomcat's preset is woven too, and a login must still count once. */
    @Override
    protected String presets() {
      return "'auto'";
    }

    @Test
    void aLoginThatBypassesTheManagerIsGuardedAtItsPasswordCheck() {
      Http client = app().newClient();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(client.postForm("/api/by-hand", "password=guess" + i).status()).isEqualTo(401);
      }
      assertThat(client.postForm("/api/by-hand", "password=right").status()).isEqualTo(429);
    }
  }

  @Nested
  @Tag("long")
  class Jetty extends ServletContract {
    Jetty() {
      super(Boot.SERVLET_JETTY, "none");
    }
  }

  @Nested
  @Tag("matrix")
  class Boot2 extends ProxyContract implements BearerContract {
    @Override
    protected String preset() {
      return Boot.SERVLET_BOOT2.preset();
    }

    @Override
    protected Jvm application() {
      return Boot.SERVLET_BOOT2.forwarding("none");
    }
  }

  @Nested
  @Tag("matrix")
  class Boot1 extends PresetContract {
    @Override
    protected String preset() {
      return "spring-security";
    }

    @Override
    protected Jvm application() {
      return PlainHosts.jvm("boot1");
    }

    @Override
    protected List<Route> routes() {
      return List.of(BASIC);
    }
  }

  abstract static class ServletContract extends SpringContract {
    private static final Route CONTROLLER = Route.programmatic("/api/login");

    ServletContract(Boot boot, String strategy) {
      super(boot, strategy);
    }

    @Override
    protected List<Route> routes() {
      return List.of(BASIC, form(), CONTROLLER);
    }

    @Test
    void catchAllExceptionHandlerDoesNotHideTheRefusal() {
      Http client = app().newClient();
      CONTROLLER.guess(client, Fresh.user(), MAX_ATTEMPTS);

      Route.assertRefused(CONTROLLER.attempt(client, Fresh.user(), Fresh.guess()));
    }

    @Test
    void aControllerThatCatchesEverythingDoesNotHideIt() {
      Route catching = Route.programmatic("/api/login-catching-all");
      Http client = app().newClient();
      catching.guess(client, Fresh.user(), MAX_ATTEMPTS);

      Route.assertRefused(catching.attempt(client, Fresh.user(), Fresh.guess()));
    }

    @Test
    void anEmailAddressAndAUserNameShareTheirStrikes() {
      String user = Fresh.user();
      assertSharedStrikes(BASIC, user, user + "@example.org");
    }

    /** Guesses under one spelling stop strangers under both, and leave the owner's place open. */
    void assertSharedStrikes(Route route, String user, String spelling) {
      String password = Route.passwordOf(user);
      Http home = app().newOffice();
      route.assertAdmits(home, user);
      Http work = app().newOffice();
      Route.assertPrivate(route.attempt(work, spelling, password));

      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        route.guess(app().newOffice(), spelling, 1);
      }

      Route.assertRefused(route.attempt(app().newOffice(), user, password));
      Route.assertRefused(route.attempt(app().newOffice(), spelling, password));
      route.assertAdmits(home, user);
      Route.assertPrivate(route.attempt(work, spelling, password));
    }

    @Test
    void guessesAtASecondFactorCountForItsUserFromEverywhere() {
      String user = Fresh.user();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        Http session = form().signIn(app().newOffice(), user);
        assertThat(redeem(session, "123456").header("Location")).endsWith("error");
      }

      Route.assertRefused(redeem(form().signIn(app().newOffice(), user), "123456"));
      Http other = form().signIn(app().newOffice(), Fresh.user());
      assertThat(redeem(other, "123456").header("Location")).endsWith("error");
    }

    @Test
    void triesThatDifferOnlyInASecondFactorAreNoRepeats() {
      Http client = app().newClient();
      String login = "user=" + Fresh.user() + "&password=same&code=";
      for (int code = 0; code < MAX_ATTEMPTS; code++) {
        assertThat(client.postForm("/api/login-with-code", login + code).status()).isEqualTo(401);
      }
      CONTROLLER.assertLocked(client);
    }

    @Test
    void tokensCountWhereTheIssuerPicksTheManager() {
      Http client = app().newClient();
      for (int i = 0; i < MAX_ATTEMPTS; i++) {
        assertThat(client.bearer(BearerContract.forged()).get("/issuers/page").status())
            .isEqualTo(401);
      }
      Route.assertRefused(client.bearer(BearerContract.forged()).get("/issuers/page"));
    }
  }
}
