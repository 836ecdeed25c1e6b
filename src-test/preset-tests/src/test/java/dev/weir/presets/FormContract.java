package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import org.junit.jupiter.api.Test;

/** The part of {@link PresetContract} for an application with a login form and sessions. */
public interface FormContract {
  StockApplication app();

  /** It should also be one of the routes. */
  FormRoute form();

  default String refusalText() {
    return "Try again in 5 minutes.";
  }

  @Test
  default void signedInUserKeepsWorkingWhileTheAddressIsLocked() {
    Http client = app().newClient();
    Http session = form().signIn(client, Fresh.user());
    form().guess(client, Fresh.user(), MAX_ATTEMPTS);

    form().assertLocked(client);
    Route.assertPrivate(session.get(form().page()));
    assertThat(client.get(form().page()).status()).as("the way to the form").isIn(200, 302, 303);
  }

  @Test
  default void aFormSetsTheCookieAndItsRefusalIsAPage() {
    Http browser = app().newClient().header("Accept", "text/html");
    form().guess(browser, Fresh.user(), MAX_ATTEMPTS);

    Http.Reply refused = form().attempt(browser, Fresh.user(), Fresh.guess());
    assertThat(refused.deviceCookie()).endsWith("SameSite=Lax");
    assertThat(refused.body()).contains(refusalText());
  }

  @Test
  default void cachedSuccessResetsNothing() {
    Http client = app().newClient();
    String user = Fresh.user();
    Http session = form().signIn(client, user);
    form().guess(client, user, MAX_ATTEMPTS - 1);
    Route.assertPrivate(session.get(form().page()));

    form().guess(client, user, 1);
    form().assertLocked(client, user);
  }
}
