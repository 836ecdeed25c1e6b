package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On every stack, a password check finds its request and can turn the answer into a 429. */
abstract class PasswordCheckContract extends DoorFixture {
  PasswordCheckContract(String module, String mainClass, String base, String... options) {
    super(module, mainClass, base, options);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hash", "worker/hash"})
  void aPasswordCheckIsGuardedWithNoEntry(String door) {
    String user = newUser();
    Http home = newClient();
    Reply first = check(home, door, user + ":right");
    assertThat(first.status()).isEqualTo(200);

    assertCutOff(i -> check(newClient(), door, user + ":" + user + i));

    Reply refused = check(newClient(), door, user + ":right");
    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Retry-After")).isNotNull();
    assertThat(refused.body()).isEqualTo("{\"ok\":false}");
    assertThat(check(home, door, user + ":right").status()).isEqualTo(200);
    Http browser = newClient().header("Cookie", first.deviceCookie().split(";")[0]);
    assertThat(check(browser, door, user + ":right").status()).isEqualTo(200);
  }

  private Reply check(Http client, String door, String login) {
    return client.header("Content-Type", "application/octet-stream").post(base + door, login);
  }
}
