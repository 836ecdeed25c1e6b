package dev.weir.bench.server;

import dev.weir.bench.contender.Rules;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A running application, with or without Weir. Client addresses are header text, never dialled. */
public final class Server implements AutoCloseable {
  private static final Pattern READY =
      Pattern.compile("(?:ready on 127.0.0.1:|listening on )(\\d+)\\D");
  private static final Pattern COMPILER_TIME = Pattern.compile("\\d+[.,]\\d\\d");

  private final Application application;
  private final Setup setup;
  private final @Nullable Path config;
  private final RunningProcess process;
  private final int port;
  private final double startMillis;
  private int clientsUsed;

  public Server(Application application, Setup setup) {
    this.application = application;
    this.setup = setup;
    config =
        switch (setup) {
          case WEIR -> application.loginsConfig();
          case WEIR_ROUTES -> Application.config(Application.ROUTES);
          case WEIR_QUOTA -> Application.config(Application.QUOTA);
          default -> null;
        };
    Jvm jvm =
        switch (setup) {
          case NOTHING -> application.jvm();
          case WEIR, WEIR_ROUTES, WEIR_QUOTA -> application.jvm().agentConfig(weirConfig());
          case WEIR_WITHOUT_FILE -> application.jvm().agentWithoutArgument();
          case BUCKET4J_STARTER -> application.jvm().args("--spring.profiles.active=bucket4j");
          case BUCKET4J_QUOTA -> application.jvm().args("--spring.profiles.active=bucket4j-quota");
        };
    long began = System.nanoTime();
    process = jvm.start();
    port = Integer.parseInt(process.awaitOutput(READY).group(1));
    startMillis = (System.nanoTime() - began) / 1e6;
  }

  public Application application() {
    return application;
  }

  public Setup setup() {
    return setup;
  }

  public int port() {
    return port;
  }

  public double startMillis() {
    return startMillis;
  }

  public Path weirConfig() {
    return Objects.requireNonNull(config, "This server has no config file");
  }

  /** That of all its threads so far. */
  public Duration cpuTime() {
    return ProcessHandle.of(process.pid()).orElseThrow().info().totalCpuDuration().orElseThrow();
  }

  /** The seconds that the JVM has spent compiling so far. */
  public double compilerSeconds() {
    String jstat = Jvm.testJavaHome().resolve("bin/jstat").toString();
    try (RunningProcess stat =
        RunningProcess.start(
            new ProcessBuilder(
                jstat, "-J-XX:TieredStopAtLevel=1", "-compiler", "" + process.pid()))) {
      return Double.parseDouble(stat.awaitOutput(COMPILER_TIME).group().replace(',', '.'));
    }
  }

  /**
   * Has a new client sign in and then guess until Weir would lock it out, and fails unless the
   * server refuses it exactly when it has Weir.
   *
   * @return the client's address, which is in a network of its own
   */
  public String exhaustNewClient() {
    String client = "250.0." + ++clientsUsed + ".1";
    require(200, status(client, application.rightCredential()));
    for (int i = 0; i < Rules.MAX_ATTEMPTS; i++) {
      require(401, status(client, application.guess(i)));
    }
    require(
        setup == Setup.NOTHING ? 401 : 429, status(client, application.guess(Rules.MAX_ATTEMPTS)));
    return client;
  }

  public int status(String client, String authorization) {
    return from(client)
        .header("Authorization", authorization)
        .send(application.method, application.path, application.body)
        .status();
  }

  public Http from(String client) {
    return Http.at(port).forwardedFor(client);
  }

  public void require(int expected, int status) {
    if (status != expected) {
      throw new IllegalStateException("Got " + status + ", not " + expected + ", from " + process);
    }
  }

  @Override
  public void close() {
    process.kill();
    process.close();
  }
}
