package dev.weir.agent.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeFormatTest {
  private static final long SERVER_MICROS = 1_800_000_000_000_000L;
  private static final String BATCH =
      "03 00044c4f434b 00054255525354 0006651728893dc0"
          + " 0000000000000000 0000ffffcb007107 0000 0000000000000009 00000045d964b800";

  /** About to wrap. */
  private final AtomicLong now = new AtomicLong(Long.MAX_VALUE - 5000);

  private final SharedTime time = new SharedTime(now::get);

  @BeforeEach
  void readTime() {
    time.observe(now.get(), SERVER_MICROS);
  }

  @Test
  void aChangeIsStoredInTheSharedTime() throws IOException {
    CallerId caller = CallerId.parse("203.0.113.7");
    Change lock =
        new Change(
            Kind.LOCK, now.get() - 1_000_000_000, Counter.BURST, caller, 9, 300_000_000_000L);
    assertThat(ChangeFormat.write(List.of(lock), time)).isEqualTo(bytes(BATCH));
    assertThat(ChangeFormat.read(bytes(BATCH), time)).containsExactly(lock);
  }

  @ParameterizedTest
  @CsvSource({
    "03 0004,04 0004",
    "4c4f434b,4c4f4f4b",
    "4255525354,4255535459",
    "00000045d964b800,ff000045d964b800",
    "00000045d964b800,70000045d964b800",
    "d964b800,d964",
    "d964b800,d964b80000"
  })
  void aMalformedBatchIsNotRead(String good, String bad) {
    assertThat(ChangeFormat.read(bytes(BATCH.replace(good, bad)), time)).isNull();
  }

  @Test
  void aStoredOriginIsSafeToPrint() {
    String withOrigin = BATCH.replace("7107 0000", "7107 0003610a62");
    assertThat(ChangeFormat.read(bytes(withOrigin), time).get(0).caller().origin())
        .isEqualTo("a?b");
  }

  private static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  @Test
  void anEventFromTheFutureHappensNow() {
    assertThat(time.toLocal(SERVER_MICROS + 1_000_000)).isEqualTo(now.get());
  }

  @Test
  void aSlowReadingKeepsTheOffsetAndAJumpMovesIt() {
    long askedAt = now.getAndAdd(1_000_000_000);
    time.observe(askedAt, SERVER_MICROS + 10);
    assertThat(time.toShared(now.get())).isEqualTo(SERVER_MICROS + 1_000_000);
    time.observe(now.get(), SERVER_MICROS - 7);
    assertThat(time.toShared(now.get())).isEqualTo(SERVER_MICROS - 7);
  }
}
