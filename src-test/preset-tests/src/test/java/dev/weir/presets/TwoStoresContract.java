package dev.weir.presets;

import static dev.weir.presets.Route.MAX_ATTEMPTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import org.junit.jupiter.api.Test;

/**
 * The part of {@link PresetContract} for a framework that can combine user stores. {@code GET
 * /two/page} is behind Basic, and asks the usual store and then one that is down.
 */
public interface TwoStoresContract {
  Route TWO_STORES = Route.basic("/two/page");

  StockApplication app();

  @Test
  default void outageOfOneStoreDoesNotOpenTheOtherToGuessing() {
    Http client = app().newClient();
    TWO_STORES.assertAdmits(client, Fresh.user());
    String victim = Fresh.user();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertThat(TWO_STORES.attempt(client, victim, Fresh.guess()).status()).isIn(401, 500);
    }
    TWO_STORES.assertLocked(client);
  }

  @Test
  default void userOfTheStoreThatIsDownLocksNoOneByRetrying() {
    Http client = app().newClient();
    String stranded = "stranded-" + Fresh.user();
    for (int i = 0; i < 2 * MAX_ATTEMPTS; i++) {
      assertThat(TWO_STORES.attempt(client, stranded, "right").status()).isIn(401, 429, 500);
    }
    TWO_STORES.assertAdmits(client, Fresh.user());
  }
}
