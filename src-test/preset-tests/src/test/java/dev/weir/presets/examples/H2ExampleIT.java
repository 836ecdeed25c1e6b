package dev.weir.presets.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.presets.Fresh;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class H2ExampleIT {
  private static final String WRONG_PASSWORD = "error 28000";
  private static final String NO_SUCH_DATABASE = "error 90149";

  @Test
  void wrongPasswordsLockAndOtherErrorsDoNot() throws IOException {
    try (ExampleServer server = new ExampleServer("h2", "h2-tcp-server")) {
      for (int i = 0; i <= 10; i++) {
        assertThat(server.logIn("absent", Fresh.guess())).isEqualTo(NO_SUCH_DATABASE);
      }

      for (int i = 0; i < 10; i++) {
        assertThat(server.logIn("shop", Fresh.guess())).isEqualTo(WRONG_PASSWORD);
      }
      assertThat(server.logIn("shop", "right")).isEqualTo(WRONG_PASSWORD);
      assertThat(server.weir("status")).containsPattern("127.0.0.1 +auth/shared-secret");

      server.weir("unlock", "127.0.0.1");
      assertThat(server.logIn("shop", "right")).isEqualTo("ok");
    }
  }
}
