package dev.weir.servers.keycloak;

import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import java.nio.file.Path;
import java.time.Duration;

/** Keycloak's distribution on 127.0.0.1, with no clustering and an empty database. */
final class KeycloakServer {
  static final boolean IS_25 = System.getProperty("server.home").contains("keycloak-25.");

  private static final Duration START = Duration.ofMinutes(15);

  private KeycloakServer() {}

  static RunningProcess start(Path weirConfig, int port) {
    try (RunningProcess build =
        command("build", "--db=dev-mem", "--features=docker,recovery-codes").start()) {
      build.awaitExit(START).requireSuccess();
    }
    RunningProcess server =
        command(
                "start",
                "--optimized",
                "--cache=local",
                "--http-enabled=true",
                "--http-host=127.0.0.1",
                "--http-port=" + port,
                "--hostname-strict=false",
                "--proxy-headers=xforwarded")
            .env("KEYCLOAK_ADMIN", "admin")
            .env("KEYCLOAK_ADMIN_PASSWORD", "admin")
            .env("KC_HTTP_MANAGEMENT_HOST", "127.0.0.1")
            .env("KC_HTTP_MANAGEMENT_PORT", Integer.toString(Ports.free()))
            .agentConfig(weirConfig)
            .start();
    Eventually.until("Keycloak starts", START, () -> !server.isAlive() || Ports.isListening(port));
    server.awaitOutput("Listening on");
    return server;
  }

  /** What {@code kc.sh} runs. */
  private static Jvm command(String... args) {
    Path home = Path.of(System.getProperty("server.home"));
    return Jvm.jar(home.resolve("lib/quarkus-run.jar"))
        .options(
            "-Xmx768m",
            "-Dkc.home.dir=" + home,
            "-Djboss.server.config.dir=" + home.resolve("conf"),
            "-Djava.util.logging.manager=org.jboss.logmanager.LogManager",
            "-Djava.util.concurrent.ForkJoinPool.common.threadFactory="
                + "io.quarkus.bootstrap.forkjoin.QuarkusForkJoinWorkerThreadFactory")
        .args(args);
  }
}
