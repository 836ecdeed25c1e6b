package dev.weir.e2e.operating;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.stream.Stream;

/** Someone with a config file and the command line, whose commands can find only their own JVMs. */
final class Operator {
  static final ObjectMapper JSON = new ObjectMapper();

  final Path controlFolder = Scratch.directory();
  final Path config = Scratch.directory().resolve("weir.json");

  /** Replaces the file by a rename, as editors do. */
  Operator save(String text) {
    try {
      Path draft = Files.writeString(config.resolveSibling("weir.json.new"), text);
      Files.move(draft, config, StandardCopyOption.ATOMIC_MOVE);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Saves, and waits for one more log line with this text. */
  void save(String text, RunningProcess host, String expected) {
    long before = count(host.stderr(), expected);
    save(text);
    host.await(
        expected, () -> Optional.of(count(host.stderr(), expected)).filter(now -> now > before));
  }

  Jvm own(Jvm jvm) {
    return jvm.env("WEIR_CONTROL_DIR", controlFolder.toString());
  }

  Jvm protect(Jvm jvm) {
    return own(jvm).agentConfig(config);
  }

  Jvm command(Object... words) {
    return own(WeirCommand.of(Stream.of(words).map(String::valueOf).toArray(String[]::new)));
  }

  Exit run(Object... words) {
    return command(words).run();
  }

  JsonNode status() {
    return parse(run("status", "--json").requireSuccess().out());
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long count(String output, String text) {
    return output.lines().filter(line -> line.contains(text)).count();
  }

  static boolean isOnPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  /** A code block of this language on a page of the manual, counted from 1. */
  static String manualBlock(String page, String language, int number) throws IOException {
    String text = Files.readString(Project.file("docs/" + page));
    return text.split("```" + language + "\n")[number].split("```")[0];
  }
}
