package dev.weir.e2e.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.TestSources;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class InitIT {
  private static final Path APP =
      TestSources.of(
              """
              package app;
              public class Main extends com.sun.net.httpserver.BasicAuthenticator {
                Main() { super("realm"); }
                public boolean checkCredentials(String user, String password) { return false; }
                public static void main(String[] args) { System.out.println("started"); }
              }
              """)
          .jar("app.Main");

  private final Path folder = Scratch.directory();
  private final Path file = folder.resolve("weir.json");

  @Test
  void printsCommandsThatCheckTheFileAndStartTheApplicationUnderIt() throws IOException {
    Files.copy(APP, folder.resolve("Bob's app.jar"));

    List<String> steps =
        init("Bob's app.jar")
            .requireSuccess()
            .out()
            .lines()
            .filter(l -> l.startsWith(" "))
            .toList();

    assertThat(file).content().contains("mode: \"shadow\"", "presets: \"auto\"", "trustedProxies");
    assertThat(Files.readAllLines(file))
        .as("it cannot know whether there is a proxy")
        .noneMatch(line -> line.strip().startsWith("trustedProxies"));
    assertThat(run(steps.get(0))).contains("app.Main uses the JDK's BasicAuthenticator");
    assertThat(run("java " + steps.get(1) + " -jar Bob*.jar")).contains("started", "presets woven");
  }

  @Test
  void replacesAFileOnlyWhenForced() throws IOException {
    Files.writeString(file, "mine");

    Exit refused = init();

    assertThat(refused.code()).isEqualTo(1);
    assertThat(refused.err()).contains("--force");
    assertThat(file).hasContent("mine");

    init("--force").requireSuccess();

    assertThat(file).content().contains("presets");
  }

  private String run(String command) {
    try (RunningProcess shell =
        RunningProcess.start(new ProcessBuilder("sh", "-c", command).directory(folder.toFile()))) {
      return shell.awaitExit().requireSuccess().output();
    }
  }

  private Exit init(String... arguments) {
    return WeirCommand.of("init").args(arguments).directory(folder).run();
  }
}
