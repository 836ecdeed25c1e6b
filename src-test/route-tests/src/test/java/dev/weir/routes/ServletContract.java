package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What servlet containers add: there, an application can change a response after Weir has. */
abstract class ServletContract extends RouteContract {
  ServletContract(String module) {
    super(module, "/app");
  }

  @ParameterizedTest
  @ValueSource(strings = {"challenge", "error", "redirect"})
  void aRefusalStaysA429WhenTheApplicationAnswersWithIts(String answer) {
    Http client = site().newClient();
    assertThat(get(client, "/open/x?" + answer).status()).isEqualTo(200);
    Reply refusal = get(client, "/open/x?" + answer);

    assertThat(refusal.status()).isEqualTo(429);
    assertThat(Integer.valueOf(refusal.header("Retry-After"))).isBetween(3500, 3600);
    assertThat(get(client, "/open/x").status()).as("the connection's next request").isEqualTo(200);
  }
}
