package dev.weir.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;

/** JVMs with the test's own class path, which holds the server and its client. */
final class Fork {
  /** Every preset may apply. Loopback addresses stand for clients on other machines. */
  static final String CONFIG =
      "{ presets: 'auto', gateway: { auth: { rateLimit: { exemptLoopback: false } } } }";

  private Fork() {}

  static Jvm of(String mainClass) {
    return Jvm.launching("-cp", System.getProperty("java.class.path"), mainClass)
        .options("-Xmx512m");
  }

  /** Runs the class under Weir, as a client that merely has a server's classes in its jars. */
  static void assertThatWeirIsSilentIn(Class<?> client, String... args) {
    Exit exit = of(client.getName()).agentWithoutArgument().args(args).run().requireSuccess();

    assertThat(exit.output()).doesNotContain(" weir ");
  }
}
