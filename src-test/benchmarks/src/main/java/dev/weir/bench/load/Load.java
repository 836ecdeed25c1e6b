package dev.weir.bench.load;

import dev.weir.bench.server.Application;
import dev.weir.harness.Scratch;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The requests of a run, and how the server must answer them.
 *
 * @param senders a file in the form that {@code requests.lua} reads
 */
record Load(String path, Path senders, Answers answers) {
  enum Answers {
    SUCCESSES,
    ERRORS,
    EITHER
  }

  /** Clients that take turns. */
  static final int REGULARS = 250;

  static Load of(String path, Answers answers, int senders, IntFunction<String> line) {
    String lines = IntStream.range(0, senders).mapToObj(line).collect(Collectors.joining("\n"));
    return new Load(path, Scratch.file("senders.txt", lines), answers);
  }

  static Load rightLogins(Application application) {
    return of(
        application.path,
        Answers.SUCCESSES,
        REGULARS,
        number -> regular(number) + " " + application.rightCredential());
  }

  static String regular(int number) {
    return "198.51.100." + (number + 1);
  }
}
