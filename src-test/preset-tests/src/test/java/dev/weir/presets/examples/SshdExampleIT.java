package dev.weir.presets.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.presets.Fresh;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SshdExampleIT {
  private static final String DENIED = "No more authentication methods available";

  @Test
  void bothWaysToSendAPasswordShareOneLockout() throws IOException {
    try (ExampleServer server = new ExampleServer("sshd", "mina-sshd")) {
      for (int i = 0; i < 5; i++) {
        assertThat(server.logIn("password", Fresh.guess())).isEqualTo(DENIED);
        assertThat(server.logIn("keyboard-interactive", Fresh.guess())).isEqualTo(DENIED);
      }
      assertThat(server.logIn("password", "right")).isEqualTo(DENIED);
      assertThat(server.logIn("keyboard-interactive", "right")).isEqualTo(DENIED);

      assertThat(server.weir("unlock", "127.0.0.1")).contains("Unlocked");
      assertThat(server.logIn("password", "right")).isEqualTo("ok");
      assertThat(server.logIn("keyboard-interactive", "right")).isEqualTo("ok");
    }
  }
}
