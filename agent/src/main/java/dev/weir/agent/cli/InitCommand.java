package dev.weir.agent.cli;

import dev.weir.agent.control.Reply;
import dev.weir.config.ConfigException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a commented weir.json to start from.")
final class InitCommand implements Callable<Integer> {
  @Parameters(paramLabel = "APP", description = "Jars, wars or folders, for the next step.")
  private List<String> application = List.of("app.jar");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write. Default: weir.json.")
  private Path file = Path.of("weir.json");

  @Option(names = "--force", description = "Replace the file if it exists.")
  private boolean force;

  @Override
  public Integer call() {
    if (!force && Files.exists(file)) {
      throw new ConfigException(
          file + " exists already. Add --force to replace it, or --output to name another file.");
    }
    try (InputStream starter = InitCommand.class.getResourceAsStream("starter.json")) {
      Files.write(file, Objects.requireNonNull(starter).readAllBytes());
    } catch (IOException e) {
      throw new ConfigException(
          "cannot write " + file + " (" + e + "). Name another place with --output.");
    }
    System.out.printf(
        """
        Wrote %s in shadow mode, which refuses nothing. Its comments say what to set.
        Next, see which presets may apply:
          java -jar "%s" check "%1$s" --classpath "%s"
        Then add this to the options of the JVM that runs the application:
          "-javaagent:%2$s=%1$s"
        """,
        file.toAbsolutePath(), OwnJar.file(), String.join(File.pathSeparator, application));
    return Reply.DONE;
  }
}
