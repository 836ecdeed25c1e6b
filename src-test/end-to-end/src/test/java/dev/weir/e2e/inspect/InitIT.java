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
  void printsACommandThatStartsTheApplicationUnderTheFileThatItWrote() throws IOException {
    Files.copy(APP, folder.resolve("Bob's app.jar"));

    String out = init("Bob's app.jar").requireSuccess().out();

    assertThat(out)
        .contains(
            "may apply",
            "app.Main uses the JDK's BasicAuthenticator",
            "refuses nothing",
            "exemptLoopback: false");
    assertThat(file).content().contains("mode: \"shadow\"", "\"jdk-httpserver\"", "trustedProxies");
    assertThat(Files.readAllLines(file))
        .as("it cannot know whether there is a proxy")
        .noneMatch(line -> line.strip().startsWith("trustedProxies"));
    String command =
        out.lines().filter(line -> line.contains("-javaagent")).findAny().orElseThrow();
    try (RunningProcess app =
        RunningProcess.start(new ProcessBuilder("sh", "-c", command).directory(folder.toFile()))) {
      assertThat(app.awaitExit().requireSuccess().output()).contains("started", "woven");
    }
  }

  @Test
  void replacesAFileOnlyWhenForced() throws IOException {
    Files.writeString(file, "mine");

    Exit refused = init(APP.toString());

    assertThat(refused.code()).isEqualTo(1);
    assertThat(refused.err()).contains("--force");
    assertThat(file).hasContent("mine");

    init(APP.toString(), "--force").requireSuccess();

    assertThat(file).content().contains("jdk-httpserver");
  }

  @Test
  void helpsToWriteABindingWhenNoPresetFits() throws IOException {
    Exit exit = init(Shop.CLASSES.toString());

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("No preset fits", "no class uses the JDK's BasicAuthenticator");
    assertThat(exit.out()).contains("refuses nothing", "exemptLoopback: false");
    assertThat(exit.out())
        .as("the pattern turns the guard on")
        .containsPattern("(?m)^ +account: ")
        .containsPattern("(?m)^ +credential: ");
    assertThat(file).doesNotExist();

    assertThat(checkPattern(exit, Shop.CLASSES).out())
        .as("the pattern is valid, but does not pass as it is")
        .contains("there is no class com.acme.Login", "has 1 error");
  }

  private Exit checkPattern(Exit init, Path classes) throws IOException {
    String out = init.out();
    Files.writeString(file, out.substring(out.indexOf('{'), out.lastIndexOf('}') + 1));
    return WeirCommand.run("check", file.toString(), "-cp", classes.toString());
  }

  private Exit init(String... arguments) {
    return WeirCommand.of("init").args(arguments).directory(folder).run();
  }
}
