package dev.weir.presets.plain;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.LDAPException;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.Directory;
import dev.weir.presets.FormContract;
import dev.weir.presets.FormRoute;
import dev.weir.presets.Fresh;
import dev.weir.presets.PresetContract;
import dev.weir.presets.Route;
import dev.weir.presets.TwoStoresContract;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TomcatIT extends PresetContract implements FormContract, TwoStoresContract {
  @AutoClose private final Directory directory = new Directory();

  TomcatIT() throws LDAPException {}

  @AfterEach
  void restoreDirectory() throws LDAPException {
    directory.start();
  }

  @Override
  protected String preset() {
    return "tomcat";
  }

  @Override
  protected Jvm application() {
    return PlainHosts.jvm("tomcat").options(directory.option()).args("--remote-ip-valve");
  }

  @Override
  protected List<Route> routes() {
    return List.of(
        BASIC, form(), FormRoute.ofContainer("/custom"), Route.programmatic("/api-login"));
  }

  @Override
  public FormRoute form() {
    return FormRoute.ofContainer("/form");
  }

  @Test
  void rightPasswordWithoutASessionIsNoGuess() {
    Http client = app().newClient();
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      String user = Fresh.user();
      String login = "j_username=" + user + "&j_password=" + Route.passwordOf(user);
      assertThat(client.postForm(form().action(), login).status()).isEqualTo(408);
    }
  }

  @Test
  void formIsReadInTheAuthenticatorsEncoding() {
    String user = Fresh.user() + "%A4";
    FormRoute.ofContainer("/latin").assertAdmits(app().newClient(), user);
  }

  /**
   * Tomcat 11 throws when it reads this form, which must not fail an expression of the preset.
   * Older ones show the page of a failed login.
   */
  @Test
  void malformedFormGetsTomcatsOwnAnswer() {
    Http.Reply reply = app().newClient().postForm(form().action(), "j_username=%&j_password=%");
    boolean isOlder = app().process().output().matches("(?s).*Apache Tomcat/(8|9|10)\\..*");
    assertThat(reply.status()).isEqualTo(isOlder ? 200 : 500);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/lockout", "/lockout-form"})
  void ownerWhomLockOutRealmTurnsAwayIsNoGuesser(String path) {
    Route route = loginAt(path);
    String admin = Fresh.user();
    Http guesser = app().newClient();
    Http owner = app().newClient();
    route.guess(guesser, admin, 5);
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertTurnedAwayByTomcat(route.attempt(owner, admin, Route.passwordOf(admin)));
    }

    String pid = Long.toString(app().process().pid());
    assertThat(WeirCommand.run("why", pid, "--account", admin).out())
        .contains("The server's own lock turned this account away", "LockOutRealm", "server.xml");
    assertThat(WeirCommand.run("why", pid, "--account", Fresh.user()).out())
        .doesNotContain("own lock");
    assertThat(WeirCommand.run("status", "--check", pid).requireSuccess().out())
        .contains("LockOutRealm");

    route.guess(guesser, admin, 5);
    route.assertLocked(guesser);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/ldap", "/ldap-form", "/pooled", "/mixed"})
  void directoryThatRefusesAnonymousReadsCountsEachGuessOnce(String path) throws LDAPException {
    Route route = loginAt(path);
    Http client = app().newClient();
    route.assertAdmits(client, directory.newUser());

    route.guess(client, directory.newUser(), MAX_ATTEMPTS);
    route.assertLocked(client, directory.newUser());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/ldap", "/ldap-form", "/pooled"})
  void outageOfTheDirectoryIsNoGuess(String path) throws LDAPException {
    Route route = loginAt(path);
    Http client = app().newClient();
    route.assertAdmits(client, directory.newUser());
    directory.close();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      String user = directory.newUser();
      assertTurnedAwayByTomcat(route.attempt(client, user, Route.passwordOf(user)));
    }

    directory.start();
    route.assertAdmits(client, directory.newUser());
  }

  @Test
  void localUsersBehindADirectoryAreNoGuessers() {
    Http client = app().newClient();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      Route.basic("/mixed/page").assertAdmits(client, Fresh.user());
    }
  }

  private static Route loginAt(String path) {
    return path.endsWith("-form") ? FormRoute.ofContainer(path) : Route.basic(path + "/page");
  }

  private static void assertTurnedAwayByTomcat(Http.Reply reply) {
    assertThat(reply.status()).isIn(200, 401);
    assertThat(reply.body()).isNotEqualTo(Route.PRIVATE);
  }
}
