package dev.weir.e2e.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.harness.RedisServer;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** A server with no cluster, through restarts, crashes and disks that fail. */
class StateFileIT {
  private static final String HOME = "203.0.113.7";
  private static final String HOTEL = "198.51.100.9";
  private static final int CROWD = 200_000;

  private final Path folder = Scratch.directory().resolve("state");
  private final Path config =
      Scratch.file(
          "weir.json",
          Replica.config("").replace(Replica.METRICS, "").replace("maxEntries: 1000", ""));

  @Test
  void placesOutliveARestartAndWaitsDoNot() throws IOException {
    try (Replica first = start()) {
      first.ask("guess", HOME, 3);
    }
    assertThat(files(".state")).isEmpty();

    try (Replica second = start()) {
      second.ask("sign-in", HOME, 1);
      second.lock(HOTEL);
    }
    assertThat(Files.readString(file(), ISO_8859_1))
        .doesNotContain(LoginHost.ACCOUNT, LoginHost.PASSWORD);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file())))
        .isEqualTo("rw-------");

    try (Replica third = start()) {
      assertThat(third.refuses(HOTEL)).isFalse();
      assertThat(isFamiliar(third, HOME)).isTrue();
      assertThat(isFamiliar(third, HOTEL)).isFalse();
    }
  }

  @Test
  void twoJvmsAtOnceLoseNoPlaceOfEither() {
    try (Replica old = start();
        Replica next = start()) {
      next.lock(HOME);
      old.ask("sign-in", HOME, 1);
      Eventually.until("the other has read it", () -> next.ask("sign-in", HOME, 1) == 1);
      old.ask("sign-in", HOTEL, 1);
      next.ask("sign-in", "192.0.2.1", 1);
      List.of(old, next).parallelStream().forEach(Replica::close);
    }
    try (Replica last = start()) {
      assertThat(List.of(HOME, HOTEL, "192.0.2.1")).allMatch(place -> isFamiliar(last, place));
    }
  }

  @Test
  void aLargeFileOutlivesASmallHeapACrashInAWriteAndAFullDisk() throws IOException {
    try (Replica first = start()) {
      first.ask("crowd", "198.18", CROWD);
    }
    byte[] written = Files.readAllBytes(file());

    try (Replica small = new Replica(jvm().options("-Xmx32m"))) {
      assertThat(small.ask("sign-in", HOME, 1)).isOne();
      small.process.awaitOutput(file() + " is too large for this heap");
    }

    try (Replica full = start()) {
      full.ask("as", "newcomer", 1);
      // From here on the kernel refuses to let a file grow, as it does on a full disk.
      ProcessBuilder limit =
          new ProcessBuilder("prlimit", "--fsize=100000", "--pid=" + full.process.pid());
      try (RunningProcess prlimit = RunningProcess.start(limit)) {
        prlimit.awaitExit().requireSuccess();
      }
      full.ask("sign-in", HOME, 1);
      full.process.awaitOutput("File too large");
      assertThat(isFamiliar(full, HOME)).isTrue();
      full.close();
      assertThat(full.process.stderr()).containsOnlyOnce("state file");
    }
    assertThat(files(".next")).isEmpty();
    assertThat(Arrays.equals(Files.readAllBytes(file()), written)).isTrue();

    try (Replica crashing = start()) {
      crashing.ask("sign-in", HOME, 1);
      Eventually.until("it is writing", () -> !files(".next").isEmpty());
      crashing.process.kill();
    }

    try (Replica last = start()) {
      last.ask("as", "user" + CROWD, 1);
      assertThat(isFamiliar(last, "198.18." + (CROWD & 255) + ".1")).isTrue();
      assertThat(last.process.stderr()).doesNotContain("state file");
      last.process.kill();
    }
  }

  @Test
  @NeedsRedis
  void placesAndQuotasOutliveARestartAndCarryOverIntoACluster() throws IOException {
    Files.writeString(config, withQuota(""));
    try (Replica first = start()) {
      first.ask("sign-in", HOME, 1);
      assertThat(first.ask("call", "alice", 5)).isEqualTo(5);
    }
    try (Replica second = start()) {
      assertThat(new Operator(second.process).run("why", "alice"))
          .containsPattern("calls: key:\\w+ has used 50 of 95 \\(plan pro\\), and resets in \\d");
    }

    try (RedisServer redis = RedisServer.start()) {
      String shared = withQuota("url: '" + redis.url() + "'");
      Files.writeString(config, shared);
      try (Replica same = start().connected();
          Replica added = new Replica(Replica.jvm().agentConfig(shared)).connected()) {
        Eventually.until(
            "the file's counts arrive",
            () ->
                new Operator(added.process).run("why", "--account", "alice").contains("50 of 95"));
        Eventually.until("its places arrive", () -> isFamiliar(added, HOME));
        assertThat(added.ask("call", "alice", 20)).isEqualTo(5);
        assertThat(isFamiliar(same, HOME)).isTrue();
      }
    }
  }

  private static String withQuota(String cluster) {
    return Replica.config(cluster)
        .replace("windowMs: 600000", "windowMs: 86400000, plans: { pro: 95 }")
        .replace("device: \"$0\"", "device: '$0', plan: \"'pro'\", cost: '10'");
  }

  /** Only a familiar place lets its owner in while its address is locked out. */
  private static boolean isFamiliar(Replica server, String address) {
    server.lock(address);
    return server.ask("sign-in", address, 1) == 1;
  }

  private Replica start() {
    return new Replica(jvm());
  }

  private Jvm jvm() {
    return Replica.jvm().agentConfig(config).env("WEIR_STATE_DIR", folder.toString());
  }

  private Path file() {
    assertThat(files(".state")).hasSize(1);
    return folder.resolve(files(".state").get(0));
  }

  private List<String> files(String suffix) {
    return Arrays.stream(Objects.requireNonNull(folder.toFile().list()))
        .filter(name -> name.endsWith(suffix))
        .toList();
  }
}
