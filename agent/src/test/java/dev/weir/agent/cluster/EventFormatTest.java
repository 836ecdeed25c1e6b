package dev.weir.agent.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventFormatTest {
  private static final long SERVER_MICROS = 1_800_000_000_000_000L;
  private static final String LINE =
      "2 LOCK auth web enforce BURST 0 ffffcb007107  0 300000000000 1800000299000000";

  /** About to wrap. */
  private final AtomicLong now = new AtomicLong(Long.MAX_VALUE - 5000);

  private final ServerTime time = new ServerTime(now::get);
  private final EventFormat format = new EventFormat(time);

  @BeforeEach
  void readTime() {
    time.observe(now.get(), SERVER_MICROS);
  }

  @Test
  void aLockoutIsWrittenWithItsEndInTheServersTime() {
    CallerId caller = CallerId.parse("203.0.113.7");
    Change lock =
        new Change(
            Kind.LOCK, now.get() - 1_000_000_000, Counter.BURST, caller, 0, 300_000_000_000L);
    Event event = new Event("auth", "web", false, lock);
    assertThat(format.line(event)).isEqualTo(LINE);
    assertThat(format.parse(LINE)).isEqualTo(event);
    assertThat(format.parse("1" + LINE.substring(1).replace("BURST", "caller"))).isEqualTo(event);
    assertThat(format.parse(format.fields(event), "1.800000299e+15")).isEqualTo(event);
  }

  @ParameterizedTest
  @CsvSource({
    "2 LOCK,3 LOCK",
    "LOCK,BAN",
    "enforce,maybe",
    "BURST,both",
    "ffffcb007107,1ffffffffffffffff",
    "300000000000,-1",
    "300000000000,9000000000000000000",
    "1800000299000000,9000000000000000000",
    "1800000299000000,soon",
    "auth web,auth",
    "auth web,auth web more"
  })
  void aMalformedLineIsNoEvent(String good, String bad) {
    assertThat(format.parse(LINE.replace(good, bad))).isNull();
  }

  @Test
  void anOriginCannotBreakItsLine() {
    CallerId caller = new CallerId(1, 2, "http://a b\n1 CLEAR");
    Change failure = new Change(Kind.FAILURE, now.get(), Counter.BURST, caller, -1, 0);
    String line = format.line(new Event("auth", "web", true, failure));
    assertThat(line.lines()).hasSize(1);
    assertThat(format.parse(line).change().caller().origin()).isEqualTo("http://a?b?1?CLEAR");
  }

  @Test
  void anEventFromTheFutureHappensNow() {
    assertThat(time.toLocal(SERVER_MICROS + 1_000_000)).isEqualTo(now.get());
  }

  @Test
  void aSlowReadingKeepsTheOffsetAndAJumpMovesIt() {
    long askedAt = now.getAndAdd(1_000_000_000);
    time.observe(askedAt, SERVER_MICROS + 10);
    assertThat(time.toServer(now.get())).isEqualTo(SERVER_MICROS + 1_000_000);
    time.observe(now.get(), SERVER_MICROS - 7);
    assertThat(time.toServer(now.get())).isEqualTo(SERVER_MICROS - 7);
  }
}
