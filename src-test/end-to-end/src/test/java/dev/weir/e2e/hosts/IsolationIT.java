package dev.weir.e2e.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.WeirCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weir and its host do not notice each other's libraries and logging. */
class IsolationIT {
  private static final String USES_LIBRARIES =
      """
      public class Main {
        public static void main(String[] args) throws Exception {
          org.slf4j.LoggerFactory.getLogger("host").info("hello");
          System.out.println(new com.fasterxml.jackson.core.JsonFactory().version());
          System.out.println(net.bytebuddy.ByteBuddy.class.getResource("ByteBuddy.class"));
          System.out.println(ClassLoader.getSystemResource("picocli/CommandLine.class"));
          client.Guesser.main(args);
        }
      }
      """;

  @ParameterizedTest(name = "SLF4J {0}")
  @ValueSource(ints = {1, 2})
  void theHostsOwnLibrariesWorkAsWithoutWeir(int slf4j) {
    Jvm host =
        Host.withoutAgent(
                USES_LIBRARIES,
                Host.LOGIN,
                Host.library("slf4j-api-" + slf4j),
                Host.library("slf4j-simple-" + slf4j),
                Host.library("old-jackson"),
                Host.library("old-byte-buddy"))
            .options("-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider");

    Exit alone = host.run().requireSuccess();
    Exit withWeir = host.agentConfig(Host.CONFIG).run().requireSuccess();

    assertThat(alone.output()).contains("2.12.7", "INFO host - hello", "checked 15, refused 0");
    assertThat(withWeir.out())
        .isEqualTo(alone.out().replace("checked 15, refused 0", Host.LIMITED));
    assertThat(withWeir.err().lines().filter(l -> !l.contains("woven") && !Host.isLockout(l)))
        .containsExactlyElementsOf(alone.err().lines().toList());
  }

  @Test
  void mainMayStillChooseTheLogManagerAndTheMBeanServer() {
    String source =
        """
        public class Main {
          public static class Manager extends java.util.logging.LogManager {}
          public static class Builder extends javax.management.MBeanServerBuilder {
            public Builder() { System.out.println("own MBean server"); }
          }
          public static void main(String[] args) throws Exception {
            client.Guesser.main(args);
            System.setProperty("java.util.logging.manager", "Main$Manager");
            System.setProperty("javax.management.builder.initial", "Main$Builder");
            System.out.println(java.util.logging.LogManager.getLogManager().getClass().getName());
            java.lang.management.ManagementFactory.getPlatformMBeanServer();
          }
        }
        """;

    assertThat(Host.running(source, Host.LOGIN).run().requireSuccess().out().lines())
        .containsExactly(Host.LIMITED, "Main$Manager", "own MBean server");
  }

  /** The library reads {@code java.net.preferIPv4Stack} once, as it loads. */
  @Test
  void mainIsTheFirstToLoadTheNetworkLibrary() {
    String source =
        """
        public class Main {
          public static void main(String[] args) throws Exception {
            client.Guesser.main(args);
            System.in.read();
            System.out.println("main sets the property");
            System.setProperty("java.net.preferIPv4Stack", "true");
            java.nio.channels.ServerSocketChannel.open(java.net.StandardProtocolFamily.INET6);
          }
        }
        """;
    Jvm jvm = Host.running(source, Host.LOGIN).options("-Xlog:library");
    try (RunningProcess host = jvm.start()) {
      host.awaitOutput(Host.LIMITED);
      WeirCommand.run("status", String.valueOf(host.pid())).requireSuccess();
      host.stdin().println();
      Exit exit = host.awaitExit();

      assertThat(exit.out().indexOf("libnet.")).isGreaterThan(exit.out().indexOf("main sets"));
      assertThat(exit.err()).contains("IPv6 not available");
    }
  }
}
