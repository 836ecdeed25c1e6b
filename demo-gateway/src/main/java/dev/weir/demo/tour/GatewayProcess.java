package dev.weir.demo.tour;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The demo gateway in a JVM of its own, under the agent. Its output is shown on request. */
final class GatewayProcess implements AutoCloseable {
  static final String FIVE_LIMITS = "demo-gateway/weir.json";
  static final String GUARD = "demo-gateway/guard.json";
  static final String NO_FILE = "";
  static final String AGENT = "-javaagent:agent/target/weir-agent.jar";
  static final String PROGRAM =
      "-jar demo-gateway/target/demo-gateway.jar --config demo-gateway/openclaw.json";

  /** Covers a start on a slow machine, and the restart cooldown. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** Weir logs off the request's thread, so its lines trail the answers a little. */
  private static final Duration LOG_LAG = Duration.ofMillis(200);

  private static final Pattern READY = Pattern.compile("ready on [\\d.]+:(\\d+),");
  private static final String ENDED = "(the gateway's process has ended)";

  private final BlockingQueue<String> unread = new LinkedBlockingQueue<>();
  private final Screen screen;
  private final Process process;

  GatewayProcess(Screen screen, String weirConfig) throws IOException {
    this.screen = screen;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(weirConfig.equals(NO_FILE) ? AGENT : AGENT + "=" + weirConfig);
    command.addAll(List.of((PROGRAM + " --port 0").split(" ")));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // Each tour begins with no familiar places, and leaves none in the user's home.
    Path state = Files.createTempDirectory(Path.of("demo-gateway", "target"), "state");
    builder.environment().put("WEIR_STATE_DIR", state.toString());
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    Thread reader = new Thread(this::readOutput, "gateway-output");
    reader.setDaemon(true);
    reader.start();
  }

  /** Shows the log up to the next boot, and returns the port. */
  int awaitBoot() throws InterruptedException {
    while (true) {
      String line = unread.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (line == null || line.equals(ENDED)) {
        throw new IllegalStateException("the gateway did not come up; its log is above");
      }
      screen.log(line);
      Matcher ready = READY.matcher(line);
      if (ready.find()) {
        return Integer.parseInt(ready.group(1));
      }
    }
  }

  /** Shows the log until it falls quiet. */
  void showLog() throws InterruptedException {
    String line;
    while ((line = unread.poll(LOG_LAG.toMillis(), TimeUnit.MILLISECONDS)) != null) {
      screen.log(line);
    }
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }

  private void readOutput() {
    process.inputReader(UTF_8).lines().forEach(unread::add);
    unread.add(ENDED);
  }
}
