package dev.weir.harness;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A {@code redis-server} on a free loopback port, which keeps nothing on disk. */
public final class RedisServer implements AutoCloseable {
  private final int port = Ports.free();
  private final List<String> options;
  private RunningProcess process;

  private RedisServer(List<String> options) {
    this.options = options;
    process = launch();
  }

  public static boolean isInstalled() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "redis-server")));
  }

  public static RedisServer start(String... options) {
    return new RedisServer(List.of(options));
  }

  /** A Sentinel with these lines in its config file. */
  public static RedisServer sentinel(String... lines) {
    Path file = Scratch.file("sentinel.conf", String.join("\n", lines) + "\n");
    return new RedisServer(List.of(file.toString(), "--sentinel"));
  }

  /** One of the figures that {@code INFO} gives; zero if it is not there. */
  public long info(String name) {
    Matcher figure = Pattern.compile("(?m)^" + name + "[:=](\\d+)").matcher(cli("INFO", "all"));
    return figure.find() ? Long.parseLong(figure.group(1)) : 0;
  }

  public int port() {
    return port;
  }

  public String url() {
    return "redis://127.0.0.1:" + port;
  }

  /** What {@code redis-cli} prints for a command. */
  public String cli(String... arguments) {
    List<String> command = new ArrayList<>(List.of("redis-cli", "-h", "127.0.0.1"));
    command.addAll(List.of("-p", String.valueOf(port)));
    command.addAll(List.of(arguments));
    try (RunningProcess cli = RunningProcess.start(new ProcessBuilder(command))) {
      return cli.awaitExit().requireSuccess().out().strip();
    }
  }

  /** Ends the server as a crash would. */
  public void kill() {
    process.kill();
    process.awaitExit();
  }

  /** Starts a killed server again, empty, on the same port. */
  public void restart() {
    process.close();
    process = launch();
  }

  private RunningProcess launch() {
    List<String> command = new ArrayList<>(List.of("redis-server"));
    boolean isSentinel = options.contains("--sentinel");
    command.addAll(options);
    command.addAll(List.of("--bind", "127.0.0.1", "--port", String.valueOf(port), "--save", ""));
    RunningProcess started =
        RunningProcess.start(new ProcessBuilder(command).directory(Scratch.directory().toFile()));
    started.awaitOutput(isSentinel ? "+monitor" : "Ready to accept connections");
    return started;
  }

  @Override
  public void close() {
    process.close();
  }
}
