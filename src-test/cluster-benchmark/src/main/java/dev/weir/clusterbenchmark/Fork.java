package dev.weir.clusterbenchmark;

import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A running {@link Worker}. */
final class Fork implements AutoCloseable {
  private final RunningProcess process;
  private int asked;

  private Fork(Jvm jvm) {
    process = jvm.start();
  }

  static Fork plain() {
    return new Fork(jvm());
  }

  static Fork alone() {
    return new Fork(jvm().agentConfig(Service.config("")));
  }

  /** One life of a server that keeps a state file. */
  static Fork restarting(Path config, Path state) {
    return new Fork(jvm().agentConfig(config).env("WEIR_STATE_DIR", state.toString()));
  }

  static Fork replica(String url) {
    Fork fork = new Fork(jvm().agentConfig(Service.config("cluster: { url: '" + url + "' },")));
    fork.process.awaitOutput("connected and caught up");
    return fork;
  }

  private static Jvm jvm() {
    return Jvm.launching("-cp", System.getProperty("java.class.path"), Worker.class.getName())
        .withoutQuickStart();
  }

  /** Gives a command without waiting for its answer. */
  void tell(String command, int number) {
    asked++;
    process.stdin().println(command + " " + number);
  }

  long ask(String command, int number) {
    tell(command, number);
    return answer();
  }

  /** The answer to the last command. */
  long answer() {
    return process.await(
        "answer " + asked,
        () -> {
          String out = process.stdout();
          List<String> lines = out.lines().toList();
          return lines.size() == asked && out.endsWith("\n")
              ? Optional.of(Long.valueOf(lines.get(asked - 1)))
              : Optional.empty();
        });
  }

  @Override
  public void close() {
    process.close();
  }
}
