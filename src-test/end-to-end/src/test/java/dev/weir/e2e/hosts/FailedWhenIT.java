package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A call whose {@code when} fails resets nothing. That holds for this call, and for no other. */
class FailedWhenIT {
  private static final String SOURCE =
      """
      import java.util.concurrent.CountDownLatch;
      public class Main {
        static final String PEER = "203.0.113.7";
        static final CountDownLatch restarted = new CountDownLatch(1);
        static int checked;

        static boolean login(String peer, String session, boolean right) {
          checked++;
          return right;
        }
        static String user() { return "admin"; }
        static void restart(String session, boolean deferred) {
          if (deferred) {
            login(PEER, "session", true);
            restarted.countDown();
          } else {
            restart(session, true);
          }
        }
        static int guess(int times) {
          checked = 0;
          for (int i = 0; i < times; i++) login(PEER, "session", false);
          return checked;
        }
        public static void main(String[] args) throws Exception {
          guess(9);
          if (args[0].equals("restart")) {
            restart("", false);
            restarted.await();
          } else {
            login(PEER, "", true);
          }
          System.out.print(guess(20));
        }
      }
      """;

  /** Each {@code when} throws for an empty session. */
  private static final String CONFIG =
      """
      {
        limits: {
          brief: { kind: "cooldown", cooldownMs: 1 },
          lookups: { kind: "budget", maxCalls: 1000, windowMs: 60000, per: ["operation"] },
        },
        bindings: [
          { method: "Main#login", limit: "auth", when: "$1.substring(1) != null", address: "$0",
            account: "%s", wrong: "!result", right: "result", refuse: "return false" },
          { method: "Main#user", limit: "lookups" },
          { method: "Main#restart", limit: "auth", scope: "restarts", when: "$0.substring(1) != null",
            address: "'203.0.113.7'", wrong: "thrown != null" },
          { method: "Main#restart", limit: "brief" },
        ],
      }
      """;

  @Test
  void loginInsideAReplayedCallStillResets() {
    assertThat(guessesLeftAfter("restart", "'admin'")).isEqualTo("10");
  }

  @Test
  void loginResetsNothing() {
    assertThat(guessesLeftAfter("login", "'admin'")).isEqualTo("1");
  }

  @Test
  void loginWhoseExpressionCallsABoundMethodStillResetsNothing() {
    assertThat(guessesLeftAfter("login", "Main.user()")).isEqualTo("1");
  }

  private static String guessesLeftAfter(String action, String account) {
    return Host.withoutAgent(SOURCE)
        .agentConfig(CONFIG.formatted(account))
        .args(action)
        .run()
        .requireSuccess()
        .out();
  }
}
