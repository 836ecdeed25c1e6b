package dev.weir.agent.cli;

import dev.weir.agent.control.Reply;
import dev.weir.agent.inspect.ConfigCheck;
import dev.weir.agent.inspect.ConfigCheck.Level;
import dev.weir.agent.inspect.ConfigCheck.Line;
import dev.weir.agent.status.Status;
import dev.weir.config.ConfigReader;
import dev.weir.config.Mode;
import dev.weir.config.Printable;
import dev.weir.config.WeirConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Check a config file without starting the application.",
    footer = {
      "",
      "Examples:",
      "  weir check weir.json",
      "  weir check weir.json --classpath app.jar",
      "  weir check weir.json -cp app.war -cp /opt/server/lib"
    })
final class CheckCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CONFIG", arity = "0..1", description = "Default: weir.json.")
  private Path file = Path.of("weir.json");

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "PATH",
      description =
          "Also check classes, methods and members against these jars, wars and folders."
              + " Repeat it, or join paths as for java -cp.")
  private List<String> classPath = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    WeirConfig config = ConfigReader.read(file);
    List<Line> lines = ConfigCheck.run(config, classPath);
    for (Line line : lines) {
      System.out.println(label(line.level()) + Printable.of(line.text()));
    }
    if (!lines.isEmpty()) {
      System.out.println();
    }
    long errors = lines.stream().filter(line -> line.level() == Level.ERROR).count();
    if (errors > 0) {
      System.out.println(file + " has " + errors + (errors == 1 ? " error." : " errors."));
      return Reply.FAILED;
    }
    System.out.println(file + " is valid." + warningFor(config.mode()));
    if (classPath.isEmpty()) {
      System.out.println("To check its classes and methods too, add --classpath APP.jar.");
    }
    return Reply.DONE;
  }

  private static String label(Level level) {
    String colour =
        switch (level) {
          case OK -> "green";
          case NOTE, UNUSED -> "yellow";
          case ERROR -> "red";
        };
    return Ansi.AUTO.string("@|%s %-6s|@  ".formatted(colour, Status.word(level)));
  }

  private static String warningFor(Mode mode) {
    return mode == Mode.ENFORCE
        ? ""
        : " Its mode is " + Status.word(mode) + ", so it refuses nothing.";
  }
}
