package dev.weir.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A child process that ends with its test. A wait that fails shows all that it printed. */
public final class RunningProcess implements AutoCloseable {
  /** Time for shutdown hooks to run before the process is killed. */
  private static final int GRACE_SECONDS = 5;

  private final List<String> command;
  private final Process process;
  private final CapturedStream out;
  private final CapturedStream err;
  private final PrintStream in;
  private final Thread killAtShutdown = new Thread(this::kill);

  private RunningProcess(List<String> command, Process process) {
    this.command = command;
    this.process = process;
    out = new CapturedStream(process.getInputStream());
    err = new CapturedStream(process.getErrorStream());
    in = new PrintStream(process.getOutputStream(), true, UTF_8);
    Runtime.getRuntime().addShutdownHook(killAtShutdown);
  }

  /** Starts any program; {@link Jvm} starts Java ones. */
  public static RunningProcess start(ProcessBuilder builder) {
    try {
      return new RunningProcess(List.copyOf(builder.command()), builder.start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public String stdout() {
    return out.text();
  }

  public String stderr() {
    return err.text();
  }

  /** Standard output, then standard error. */
  public String output() {
    return stdout() + stderr();
  }

  /** The process's standard input; {@code println} flushes. */
  public PrintStream stdin() {
    return in;
  }

  /** Waits for this text on either stream. */
  public void awaitOutput(String text) {
    awaitOutput(Pattern.compile(text, Pattern.LITERAL));
  }

  /** Waits for a match on either stream. Each is read alone, since it may end in half a line. */
  public MatchResult awaitOutput(Pattern pattern) {
    return await(
        "output " + pattern,
        () ->
            Stream.of(stdout(), stderr())
                .flatMap(text -> pattern.matcher(text).results().limit(1))
                .findFirst());
  }

  /** Waits for the probe to find a value, and fails at once if the process ends without one. */
  public <T> T await(String what, Supplier<Optional<T>> probe) {
    return await(what, Eventually.PATIENCE, probe);
  }

  public Exit awaitExit() {
    return awaitExit(Eventually.PATIENCE);
  }

  public Exit awaitExit(Duration limit) {
    return await("the process's end", limit, this::exit);
  }

  private <T> T await(String what, Duration limit, Supplier<Optional<T>> probe) {
    try {
      return Eventually.value(what, limit, () -> probeWhileRunning(what, probe));
    } catch (AssertionError failure) {
      throw new AssertionError(failure.getMessage() + "\n" + this, failure);
    }
  }

  private <T> Optional<T> probeWhileRunning(String what, Supplier<Optional<T>> probe) {
    // Read before the probe, so that a process's last words are seen.
    boolean ended = ended();
    Optional<T> found = probe.get();
    if (ended && found.isEmpty()) {
      throw new AssertionError("Ended with code " + process.exitValue() + " before: " + what);
    }
    return found;
  }

  private Optional<Exit> exit() {
    return ended()
        ? Optional.of(new Exit(process.exitValue(), stdout(), stderr()))
        : Optional.empty();
  }

  private boolean ended() {
    return !process.isAlive() && out.ended() && err.ended();
  }

  /** Ends the process and its children at once, as a crash would. */
  public void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }

  /** Asks the process to end, and kills it if it does not. Its whole output can then be read. */
  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    // Process.destroy would close the pipes and lose what shutdown hooks print.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    children.forEach(ProcessHandle::destroyForcibly);
    kill();
    awaitExit();
    Runtime.getRuntime().removeShutdownHook(killAtShutdown);
  }

  @Override
  public String toString() {
    return String.join(" ", command) + "\n--- stdout\n" + stdout() + "\n--- stderr\n" + stderr();
  }
}
