package dev.weir.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes a JVM to fork.
 *
 * <pre>{@code
 * try (RunningProcess host = Jvm.jar(app).agentConfig("{ presets: ['jetty'] }").start()) {
 *   host.awaitOutput("ready");
 * }
 * }</pre>
 */
public final class Jvm {
  /** Test JVMs live for seconds, too short to repay the optimizing compiler or GC threads. */
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  /** A developer's own settings must not reach the JVM under test. */
  private static final List<String> NOT_INHERITED =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "WEIR_MODE", "WEIR_CONFIG");

  /**
   * A killed JVM leaves its control folder behind, which must not be in the machine's own folders.
   */
  private static final Path CONTROL_FOLDER = Scratch.directory();

  private final List<String> program;
  private final List<String> optionsBeforeAgent = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<String> args = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private List<String> quickStart = QUICK_START;
  private List<String> agent = List.of();
  private Path javaHome = testJavaHome();
  private @Nullable File directory;

  private Jvm(String... program) {
    this.program = List.of(program);
  }

  public static Jvm jar(Path jar) {
    return new Jvm("-jar", jar.toString());
  }

  public static Jvm mainClass(String name, Path... classPath) {
    List<String> entries = List.of(classPath).stream().map(Path::toString).toList();
    return new Jvm("-cp", String.join(File.pathSeparator, entries), name);
  }

  /** Any other way to name the program, such as {@code "-p", modules, "-m", "app/app.Main"}. */
  public static Jvm launching(String... program) {
    return new Jvm(program);
  }

  /** {@code -Dweir.testJdk}, else {@code WEIR_TEST_JDK}, else the JDK that runs the tests. */
  public static Path testJavaHome() {
    String chosen = System.getProperty("weir.testJdk", System.getenv("WEIR_TEST_JDK"));
    return Path.of(Objects.requireNonNullElse(chosen, System.getProperty("java.home")));
  }

  /** The feature version, such as 21, of the JDK that forked JVMs run on. */
  public static int testJavaVersion() {
    return versionOf(testJavaHome());
  }

  public static int versionOf(Path javaHome) {
    if (Files.exists(javaHome.resolve("jre/lib/rt.jar"))) {
      // Debian's build of Java 8 has no release file.
      return 8;
    }
    try {
      return Pattern.compile("JAVA_VERSION=\"(?:1\\.)?(\\d+)")
          .matcher(Files.readString(javaHome.resolve("release")))
          .results()
          .map(version -> Integer.parseInt(version.group(1)))
          .findFirst()
          .orElseThrow(() -> new IllegalStateException("No version in " + javaHome + "/release"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs under Weir with this text as its {@code weir.json}. */
  public Jvm agentConfig(String text) {
    return agentConfig(Scratch.file("weir.json", text));
  }

  public Jvm agentConfig(Path file) {
    agent = List.of("-javaagent:" + Project.agentJar() + "=" + file);
    return this;
  }

  public Jvm agentWithoutArgument() {
    agent = List.of("-javaagent:" + Project.agentJar());
    return this;
  }

  /** JVM options that precede Weir's {@code -javaagent}, such as an agent that must load first. */
  public Jvm optionsBeforeAgent(String... more) {
    optionsBeforeAgent.addAll(List.of(more));
    return this;
  }

  /** JVM options that follow Weir's {@code -javaagent}. */
  public Jvm options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Arguments of the program. */
  public Jvm args(String... more) {
    args.addAll(List.of(more));
    return this;
  }

  public Jvm env(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Jvm directory(Path workingDirectory) {
    directory = workingDirectory.toFile();
    return this;
  }

  public Jvm javaHome(Path home) {
    javaHome = home;
    return this;
  }

  /** Leaves the compiler and the collector at the JVM's defaults, as measurements need. */
  public Jvm withoutQuickStart() {
    quickStart = List.of();
    return this;
  }

  /** Runs the JVM to its end. */
  public Exit run() {
    try (RunningProcess process = start()) {
      return process.awaitExit();
    }
  }

  public RunningProcess start() {
    ProcessBuilder builder = new ProcessBuilder(command()).directory(directory);
    NOT_INHERITED.forEach(builder.environment()::remove);
    builder.environment().put("WEIR_CONTROL_DIR", CONTROL_FOLDER.toString());
    // A folder of its own, so that no JVM finds another test's places, and none uses the home.
    builder.environment().put("WEIR_STATE_DIR", Scratch.directory().toString());
    builder.environment().putAll(environment);
    return RunningProcess.start(builder);
  }

  public List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin/java").toString());
    int version = versionOf(javaHome);
    List<String> runnable = version < 17 ? OldJvm.adapt(program, version) : program;
    List.of(quickStart, optionsBeforeAgent, agent, options, runnable, args)
        .forEach(command::addAll);
    return command;
  }
}
