package dev.weir.agent.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.caller.CallerId;
import dev.weir.config.ConfigException;
import dev.weir.config.LogConfig;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.LockoutNotice;
import dev.weir.policy.SuspectLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.event.Level;

class QueuedLogTest {
  private final QueuedLog log = new QueuedLog();
  private Path file;

  @BeforeEach
  void writeToFile(@TempDir Path folder) {
    file = folder.resolve("logs/weir.log");
    log.writeTo(new LogSink(new LogConfig(LogConfig.Format.TEXT, file, "")));
  }

  @Test
  void entryStaysOnOneLineAndSteersNoTerminal() throws IOException {
    log.warn("saw {}", "a\r\nb\033[2J" + (char) 0x2028 + (char) 0x202e + "é");
    assertThat(written())
        .singleElement()
        .asString()
        .endsWith(" weir WARN saw a\\u000d\\u000ab\\u001b[2J\\u2028\\u202eé");
  }

  @Test
  void floodOfLockoutsCrowdsOutNoOtherLine() throws IOException {
    for (int i = 0; i < 20_000; i++) {
      log.warn(
          "{}",
          new LockoutNotice(
              "auth", "shared-secret", true, new Wait(Counter.BURST, null, null, 0, i, null)));
    }
    for (int i = 0; i < 5000; i++) {
      log.warn("{}", new SuspectLogin("auth", "users", "alice", CallerId.UNKNOWN, Instant.EPOCH));
    }
    log.error("failed binding");

    List<String> lines = written();
    assertThat(lines).hasSize(6146);
    assertThat(lines.get(4096)).contains("event=suspect-login");
    assertThat(lines.get(6144)).endsWith("failed binding");
    assertThat(lines.get(6145)).endsWith("log lines dropped: " + (25_000 - 6144));
  }

  @Test
  void timeIsIso8601OfOneWidth() {
    for (String time : List.of("2028-02-29T00:00:00.000Z", "2027-12-31T23:59:09.007Z")) {
      LogEntry line = new LogEntry(Instant.parse(time).toEpochMilli(), Level.INFO, "", null);
      assertThat(line.time()).isEqualTo(time);
    }
  }

  @Test
  void rotatedFileIsMadeAgain() throws IOException {
    log.info("first");
    log.flush();
    Files.move(file, file.resolveSibling("weir.log.1"));
    log.info("second");
    assertThat(written()).singleElement().asString().endsWith("second");
  }

  @Test
  void linesThatTheSinkRefusedAreCountedAndReported() throws IOException {
    Files.delete(file);
    Files.createDirectory(file);
    log.info("lost");
    log.flush();
    assertThat(log.dropped()).isEqualTo(1);

    Files.delete(file);
    log.info("kept");
    assertThat(written()).hasSize(2).last().asString().endsWith("log lines dropped: 1");
  }

  @Test
  void fileThatCannotBeWrittenIsAConfigError() {
    assertThatThrownBy(
            () ->
                new LogSink(
                    new LogConfig(LogConfig.Format.TEXT, file.resolve("below"), "weir.log/below")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContainingAll("log.file", "weir.log/below");
  }

  private List<String> written() throws IOException {
    log.flush();
    return Files.readAllLines(file);
  }
}
