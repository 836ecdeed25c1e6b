package dev.weir.presets.examples;

import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.WeirCommand;
import dev.weir.presets.plain.PlainHosts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** A server under a file of {@code examples}, edited as its comment says to try it locally. */
final class ExampleServer implements AutoCloseable {
  private static final Pattern OUTCOME = Pattern.compile("login: (.*)\\R");

  private final RunningProcess process;
  private int logins;

  ExampleServer(String host, String example) throws IOException {
    String config =
        Files.readString(Project.file("examples/" + example + ".json"))
            .replace("exemptLoopback: true", "exemptLoopback: false");
    process = PlainHosts.jvm(host).agentConfig(config).start();
  }

  /** Has the server's own client log in, and returns what it was told. */
  String logIn(String how, String password) {
    process.stdin().println(how + " " + password);
    process.stdin().flush();
    int earlier = logins++;
    return process
        .await(
            "the outcome of a login",
            () -> OUTCOME.matcher(process.stdout()).results().skip(earlier).findFirst())
        .group(1);
  }

  /** Runs a command on this server's JVM, and returns what it printed. */
  String weir(String command, String... arguments) {
    return WeirCommand.of(command, Long.toString(process.pid()))
        .args(arguments)
        .run()
        .requireSuccess()
        .out();
  }

  @Override
  public void close() {
    process.kill();
    process.close();
  }
}
