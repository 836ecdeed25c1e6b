package dev.weir.agent.cli;

import dev.weir.agent.control.Reply;
import dev.weir.agent.inspect.Application;
import dev.weir.agent.inspect.PresetFit;
import dev.weir.agent.inspect.PresetFit.Verdict;
import dev.weir.agent.inspect.Starter;
import dev.weir.config.ConfigException;
import dev.weir.config.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description =
        "Find the presets that may apply to an application, and write a starter weir.json.",
    footer = {
      "",
      "Examples:",
      "  weir init app.jar",
      "  weir init app.war /opt/server/lib -o conf/weir.json"
    })
final class InitCommand implements Callable<Integer> {
  private static final String TRYING_IT =
      """
      To be refused when you try it from this machine, set BOTH of these in the file:
        mode: "enforce"          shadow mode refuses nothing
        exemptLoopback: false    until then, a local address is never locked out, even in shadow mode
      """;

  @Parameters(
      paramLabel = "APP",
      arity = "1..*",
      description = "The application: jars, wars, and folders of classes or of jars.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write. Default: weir.json.")
  private Path file = Path.of("weir.json");

  @Option(names = "--force", description = "Replace the file if it exists.")
  private boolean force;

  @Override
  public Integer call() throws IOException {
    try (Application application = new Application(paths)) {
      application
          .skipped()
          .forEach(skipped -> System.out.println("Cannot read " + Printable.of(skipped)));
      List<PresetFit> all = PresetFit.ofAll(application);
      List<PresetFit> fits = having(Verdict.MAY_APPLY, all);
      if (fits.isEmpty()) {
        list("No preset fits, so no file was written:", all);
        helpToBind(application);
        return Reply.FAILED;
      }
      write(Starter.withPresets(fits));
      list("Presets that may apply (status shows which have seen a login):", fits);
      list("Left out, as written for another version:", having(Verdict.CLASHES, all));
      sayWhatIsNext(application);
      return Reply.DONE;
    }
  }

  private void write(String text) {
    try {
      if (force) {
        Files.writeString(file, text);
      } else {
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
      }
    } catch (FileAlreadyExistsException e) {
      throw new ConfigException(
          file + " exists already. Add --force to replace it, or --output to name another file.");
    } catch (IOException e) {
      throw new ConfigException(
          "cannot write " + file + " (" + e + "). Name another place with --output.");
    }
  }

  private void sayWhatIsNext(Application application) {
    System.out.printf(
        """
        Wrote %s in shadow mode: Weir logs what it would refuse, and refuses nothing.
        If a proxy stands before the application, add it to trustedProxies there.
        When the log names your real clients, set mode to "enforce".

        """,
        file);
    System.out.println(TRYING_IT);
    String app = paths.get(0);
    if (app.endsWith(".jar") && paths.size() == 1 && !app.contains(File.pathSeparator)) {
      System.out.println("Next, start the application with Weir:");
      System.out.println(
          "  java " + quoted("-javaagent:" + agentJar() + "=" + file) + " -jar " + quoted(app));
    } else {
      // A server's script starts its JVM in a folder of its own.
      System.out.println("Next, add this to the options of the JVM that runs the application:");
      System.out.println(
          "  " + quoted("-javaagent:" + agentJar().toAbsolutePath() + "=" + file.toAbsolutePath()));
    }
    adviseOnServer(application);
  }

  private void helpToBind(Application application) {
    System.out.println(
        "Bind each method that checks credentials; the stack trace of a failed login shows it.");
    System.out.println("Adapt this pattern, and save it as " + file + ":\n");
    System.out.println(Starter.BINDING.indent(2));
    System.out.println(TRYING_IT);
    System.out.println("Next, check it (docs/bindings.md has every key):");
    System.out.printf(
        "  java -jar %s check %s --classpath %s%n",
        quoted(agentJar()), quoted(file), quoted(String.join(File.pathSeparator, paths)));
    adviseOnServer(application);
  }

  private void adviseOnServer(Application application) {
    if (application.isWebApplication() && paths.size() == 1 && paths.get(0).endsWith(".war")) {
      System.out.println(
          "\nIf the server does the logins, run init with its lib folder after the war.");
    }
  }

  private static List<PresetFit> having(Verdict verdict, List<PresetFit> all) {
    return all.stream().filter(fit -> fit.verdict() == verdict).toList();
  }

  private static void list(String heading, List<PresetFit> fits) {
    if (!fits.isEmpty()) {
      System.out.println(heading);
      fits.forEach(
          fit -> System.out.printf("  %-16s %s%n", fit.preset(), Printable.of(fit.reason())));
      System.out.println();
    }
  }

  /** Relative to the working directory if it lies beneath it. */
  private static Path agentJar() {
    Path jar = OwnJar.file().toPath();
    Path here = Path.of("").toAbsolutePath();
    return jar.startsWith(here) ? here.relativize(jar) : jar;
  }

  /** One word for a shell. */
  private static String quoted(Object word) {
    String text = word.toString();
    return text.matches("[\\w./\\\\:=@+,-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
