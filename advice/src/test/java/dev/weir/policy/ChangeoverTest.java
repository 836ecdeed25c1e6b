package dev.weir.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.HeaderReader;
import dev.weir.limit.lockout.Verdict;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Logins whose requests arrived before the config took effect, and so have no address. */
class ChangeoverTest {
  private static final String WARNING = "address cannot be read";
  private static final int GUESSES = 50;

  private final Host host = new Host("");

  @Test
  void aHostThatStartsWithWeirIsWarnedAtItsFirstLoginWithoutAnAddress() {
    logInFrom(null);

    assertThat(host.log).singleElement().asString().contains(WARNING);
  }

  @Test
  void aRunningHostIsWarnedOnlyOnceEarlierRequestsHaveHadTheirTime() {
    host.limits.changeover.run(
        () -> {
          host.pass(60_000);
          logInFrom(null);
          host.reload("");
        });
    host.pass(TimeUnit.NANOSECONDS.toMillis(Changeover.AFTERMATH_NANOS) - 1);
    logInFrom(null);
    assertThat(host.log).isEmpty();
    assertThat(host.limits.callers().warnings()).isEmpty();

    host.pass(1);
    logInFrom(null);

    assertThat(host.limits.callers().warnings()).singleElement().asString().contains(WARNING);
  }

  @Test
  void anAddressThatIsThereButUnreadableIsWarnedOfAtOnce() {
    host.limits.changeover.run(() -> logInFrom("shop.example"));

    assertThat(host.log).singleElement().asString().contains(WARNING);
  }

  @Test
  void guessesCountAsAtAnyOtherTime() {
    host.limits.changeover.run(() -> host.reload(""));

    assertThat(checkedGuesses(host)).isEqualTo(checkedGuesses(new Host(""))).isLessThan(GUESSES);
  }

  @Test
  void noGateActsBeforeTheBindingsThatRememberItsRequest() {
    Host off = new Host("mode: 'off'");
    host.reload(
        "limits: { mine: { kind: 'lockout' } }",
        "{ method: 'a.B#c', limit: 'mine', address: '$0', wrong: '!result' }");

    off.limits.prepare(host.config);
    Limit mine = off.limits.of(host.config.bindings().get(0));
    assertThat(off.limits.isOn()).isFalse();
    assertThat(mine.isOn()).isFalse();

    off.limits.configure(host.config);
    assertThat(mine.isOn()).isTrue();
  }

  private void logInFrom(String peer) {
    host.auth().identify(host.auth().newAttempt(), Host.GUARDED, peer, HeaderReader.NONE, null);
  }

  private static long checkedGuesses(Host at) {
    return IntStream.range(0, GUESSES)
        .mapToObj(i -> Host.guarded(at.auth(), null, "alice", "guess" + i, false))
        .filter(attempt -> Host.finish(at.auth(), attempt, Verdict.WRONG) == 0)
        .count();
  }
}
