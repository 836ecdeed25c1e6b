package dev.weir.e2e.flood;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a forked host measured: its {@code name=value} lines. */
record Figures(Map<String, List<Long>> byName) {
  /** The longest run takes a few minutes on a busy machine. */
  static final Duration PATIENCE = Duration.ofMinutes(20);

  /** A host that dies with its first OutOfMemoryError, whichever thread has it. */
  static Jvm host(Class<?> main, Object... args) {
    return Jvm.mainClass(main.getName(), Project.file("src-test/end-to-end/target/test-classes"))
        .options("-Xmx64m", "-XX:+ExitOnOutOfMemoryError")
        // Otherwise the serial collector leaves some dead objects in place, and counts them as
        // used.
        .options("-XX:MarkSweepDeadRatio=0")
        .args(Stream.of(args).map(Object::toString).toArray(String[]::new));
  }

  static Figures of(Jvm host) {
    try (RunningProcess process = host.start()) {
      return parse(process.awaitExit(PATIENCE).requireSuccess().out());
    }
  }

  /** Also prints them, since the documentation quotes them. */
  static Figures parse(String output) {
    Map<String, List<Long>> byName =
        output
            .lines()
            .map(line -> line.split("="))
            .collect(
                Collectors.groupingBy(
                    pair -> pair[0],
                    LinkedHashMap::new,
                    Collectors.mapping(pair -> Long.valueOf(pair[1]), Collectors.toList())));
    System.out.println(byName);
    return new Figures(byName);
  }

  long get(String name) {
    assertThat(byName.get(name)).as(name).hasSize(1);
    return byName.get(name).get(0);
  }

  /** How far the live heap rose, in the second half of the run, above its peak in the first. */
  long lateGrowthKib() {
    List<Long> samples = byName.get("liveKib");
    return Collections.max(samples) - Collections.max(samples.subList(0, samples.size() / 2));
  }
}
