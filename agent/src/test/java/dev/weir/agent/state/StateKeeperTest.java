package dev.weir.agent.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.agent.cluster.Logins;
import dev.weir.caller.CallerId;
import dev.weir.config.ConfigReader;
import dev.weir.config.WeirConfig;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.SubstituteLogger;

class StateKeeperTest {
  private static final String HOME = "203.0.113.7";
  private static final String HOTEL = "198.51.100.9";

  private final AtomicLong now = new AtomicLong();
  private final Queue<SubstituteLoggingEvent> warnings = new ArrayDeque<>();

  @TempDir Path directory;
  private Path file;
  private long starts;
  private long wallOffset = Duration.ofDays(20_000).toMillis();

  @BeforeEach
  void choosePath() {
    file = directory.resolve("state/server.state");
  }

  @Test
  void aCrashLosesLessThanAMinute() throws IOException {
    Server crashing = new Server("");
    crashing.signIn("alice", HOME);
    crashing.keeper.poll();
    crashing.signIn("alice", HOTEL);
    crashing.keeper.poll();
    assertThat(new Server("").knows("alice", HOME)).isTrue();
    assertThat(new Server("").knows("alice", HOTEL)).as("not a write for each login").isFalse();

    advance(Duration.ofSeconds(45));
    crashing.keeper.poll();
    assertThat(new Server("").knows("alice", HOTEL)).isTrue();
  }

  @Test
  void creditOutlivesARestartAndStrikesDoNot() throws IOException {
    Server first = new Server("");
    for (int i = 0; i < 60; i++) {
      first.signIn("user" + i, HOME);
    }
    int withoutCredit = first.slowGuessesFrom(HOTEL);
    first.keeper.close();

    Server next = new Server("");
    assertThat(next.slowGuessesFrom(HOTEL)).isEqualTo(withoutCredit);
    assertThat(next.slowGuessesFrom(HOME)).isGreaterThan(withoutCredit + 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"state: false,", "cluster: { url: 'redis://127.0.0.1' },"})
  void thereIsNoFileIfItIsOffOrRedisDoesItsJob(String setting) throws IOException {
    Server server = new Server(setting);
    server.signIn("alice", HOME);
    server.keeper.close();
    assertThat(file.getParent()).doesNotExist();
  }

  @Test
  void aFileThatIsCutOrChangedAnywhereGetsOneWarningAndStopsNothing() throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at += 3) {
      byte[] changed = whole.clone();
      changed[at] ^= 0x40;
      for (byte[] damaged : List.of(Arrays.copyOf(whole, at), changed)) {
        Files.write(file, damaged);
        warnings.clear();
        Server server = new Server("");
        server.keeper.poll();
        assertThat(warnings).as("at byte " + at).hasSize(1);
        assertThat(file.resolveSibling("server.state.damaged")).hasBinaryContent(damaged);
      }
    }
  }

  @Test
  void whatLiesBeforeTheDamageIsKept() throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));

    new Server("").keeper.poll();

    assertThat(new Server("").knows("alice", HOME)).isTrue();
    assertThat(warnings).hasSize(1);
  }

  @Test
  void aReadOnlyFolderGetsOneWarningAndIsWrittenOnceItCanBe() throws IOException {
    directory.resolve("state").toFile().mkdir();
    file.getParent().toFile().setWritable(false);
    // Root can write in any folder, but cannot open a folder as the lock.
    File obstacle = new File(file + ".lock");
    obstacle.mkdir();
    Server server = new Server("");
    server.signIn("alice", HOME);
    for (int i = 0; i < 3; i++) {
      server.keeper.poll();
      advance(Duration.ofMinutes(1));
    }
    assertThat(warnings).hasSize(1);

    file.getParent().toFile().setWritable(true);
    obstacle.delete();
    server.keeper.poll();
    assertThat(new Server("").knows("alice", HOME)).isTrue();
  }

  @Test
  void afterTheClockWasSetBackAPlaceLastsItsUsualTime() throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    wallOffset -= Duration.ofDays(365).toMillis();

    Server next = new Server("");
    advance(Duration.ofDays(29));
    assertThat(next.knows("alice", HOME)).isTrue();
    advance(Duration.ofDays(2));
    assertThat(next.knows("alice", HOME)).isFalse();
  }

  @Test
  void theTimeThatTheServerWasDownCounts() throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    wallOffset += Duration.ofDays(31).toMillis();
    assertThat(new Server("").knows("alice", HOME)).isFalse();
  }

  @Test
  void aForgottenPlaceDoesNotComeBackFromAnotherProcess() throws IOException {
    Server one = new Server("");
    one.signIn("alice", HOME);
    one.keeper.poll();
    Server other = new Server("");
    advance(Duration.ofSeconds(1));
    one.auth.admin().forget("Alice");
    advance(Duration.ofSeconds(1));
    one.signIn("alice", HOTEL);
    one.keeper.close();
    other.keeper.close();

    for (Server server : List.of(other, new Server(""))) {
      assertThat(server.knows("alice", HOME)).isFalse();
      assertThat(server.knows("alice", HOTEL)).isTrue();
    }
  }

  /** It is the thread's own time, so that a busy machine does not fail it. */
  @Test
  void twoHundredThousandAccountsAreReadInUnderASecond() throws IOException {
    Server first = new Server("");
    for (int i = 0; i < 200_000; i++) {
      first.signIn("user" + i, HOME);
    }
    first.keeper.close();

    long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Server next = new Server("");
    long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before;

    assertThat(next.auth.figures().familiarAccounts()).isEqualTo(200_000);
    assertThat(Duration.ofNanos(nanos)).isLessThan(Duration.ofSeconds(1));
  }

  private void advance(Duration time) {
    now.addAndGet(time.toNanos());
  }

  /** One life of the server, which begins with a secret of its own. */
  private final class Server {
    final Limits limits = new Limits(now::get, () -> ++starts, NOPLogger.NOP_LOGGER);
    final StateKeeper keeper;
    final LockoutLimit auth;

    Server(String setting) throws IOException {
      String binding = "{ method: 'a.Host#login', limit: 'auth', address: '$0', wrong: '!result' }";
      String text = "{ " + setting + " bindings: [" + binding + "] }";
      WeirConfig config = ConfigReader.read(Files.writeString(directory.resolve("weir"), text));
      limits.configure(config);
      auth = limits.all(LockoutLimit.class).get(0);
      var log = new EventRecordingLogger(new SubstituteLogger("test", warnings, false), warnings);
      keeper =
          new StateKeeper(
              () -> file, limits, now::get, () -> wallOffset + now.get() / 1_000_000, log);
      keeper.configure(config);
      keeper.poll();
    }

    void signIn(String account, String address) {
      Logins.attempt(auth, address, account, "right", Verdict.RIGHT);
    }

    boolean knows(String account, String address) {
      return auth.admin().explain(CallerId.parse(address), account).familiar();
    }

    /** How many are checked at a pace that the burst rule does not notice. */
    int slowGuessesFrom(String address) {
      int checked = 0;
      while (Logins.attempt(auth, address, "name" + checked, "guess", Verdict.WRONG) == 0) {
        checked++;
        advance(Duration.ofSeconds(10));
      }
      return checked;
    }
  }
}
