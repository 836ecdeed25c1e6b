package dev.weir.policy;

import static dev.weir.limit.ManualClock.MILLI;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.lockout.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/** With default settings, every decision and wait equals that recorded from OpenClaw 2026.9.6. */
class RecordedTracesTest {
  private final Host host = new Host("");

  @Test
  void auth() throws IOException {
    replay(
        "auth.csv",
        row ->
            Host.attempt(
                host.auth(row[2]), row[1], Verdict.valueOf(row[3].toUpperCase(Locale.ROOT)), null));
  }

  @Test
  void controlPlane() throws IOException {
    replay("control-plane.csv", row -> host.spend("controlPlane", row[3], row[1], row[2], null));
  }

  @Test
  void acpSessions() throws IOException {
    Map<String, Object> translators = Map.of("a", new Object(), "b", new Object());
    replay(
        "acp-sessions.csv",
        row -> host.spend("acpSessions", null, "newSession", null, translators.get(row[1])));
  }

  private void replay(String trace, ToLongFunction<String[]> call) throws IOException {
    List<String> lines;
    try (InputStream in = getClass().getResourceAsStream(trace)) {
      lines = new String(in.readAllBytes(), UTF_8).lines().skip(1).toList();
    }
    assertThat(lines).hasSize(2000);
    for (String line : lines) {
      String[] row = line.split(",");
      host.clock.advance(Long.parseLong(row[0]) * MILLI - host.clock.nanos());
      long wait = Long.parseLong(row[row.length - 1]) * MILLI;
      assertThat(call.applyAsLong(row)).as(line).isEqualTo(wait);
    }
  }
}
