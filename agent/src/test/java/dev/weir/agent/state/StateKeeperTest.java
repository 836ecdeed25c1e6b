package dev.weir.agent.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.agent.cluster.Logins;
import dev.weir.limit.lockout.Verdict;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateKeeperTest extends Servers {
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
    file.getParent().toFile().mkdir();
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
  void aStopAgesPlacesByADayAtMost() throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    advance(Duration.ofDays(20));

    Server next = new Server("");
    advance(Duration.ofDays(29).minusMinutes(1));
    assertThat(next.knows("alice", HOME)).isTrue();
    advance(Duration.ofMinutes(2));
    assertThat(next.knows("alice", HOME)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"40, false", "-40, false", "40, true", "-40, true"})
  void aRunWithAWrongClockLosesNoPlace(int days, boolean jumpsWhileRunning) throws IOException {
    Server first = new Server("");
    first.signIn("alice", HOME);
    first.keeper.close();
    long error = Duration.ofDays(days).toMillis();

    wallOffset += jumpsWhileRunning ? 0 : error;
    Server wrong = new Server("");
    wallOffset += jumpsWhileRunning ? error : 0;
    wrong.signIn("bob", HOTEL);
    wrong.keeper.close();
    wallOffset -= error;

    Server next = new Server("");
    assertThat(next.knows("alice", HOME)).isTrue();
    assertThat(next.knows("bob", HOTEL)).isTrue();
  }

  @Test
  void aTwinThatWritesFirstMakesTheOtherForgetNothing() throws IOException {
    Server one = new Server("");
    Server other = new Server("");
    other.signIn("bob", HOTEL);
    assertThat(other.calls("short", "bob")).isEqualTo(10);
    for (int i = 0; i < 200; i++) {
      Logins.attempt(other.auth, "100." + i + ".0.1", "carol", "guess" + i, Verdict.WRONG);
    }
    one.signIn("alice", HOME);
    one.keeper.poll();
    other.keeper.close();

    assertThat(other.calls("short", "bob")).isZero();
    assertThat(other.auth.admin().waitsOf("carol")).isNotEmpty();
    for (Server server : List.of(other, new Server(""))) {
      assertThat(server.knows("alice", HOME)).isTrue();
      assertThat(server.knows("bob", HOTEL)).isTrue();
    }
  }

  /** The real jar of 0.3.0 wrote it after two sign-ins, and called it by the name in the path. */
  @Test
  void aReleasedFileIsFoundByEachInstanceThatSharedIt() throws IOException {
    Properties system = new Properties();
    system.putAll(
        Map.of("sun.java.command", "Shop --env=prod", "java.class.path", ".", "user.dir", "/tmp"));
    path =
        StatePath.of(
            Map.of("WEIR_STATE_DIR", directory.toString()), system, Path.of("/tmp/shop.json"));
    Files.copy(
        getClass().getResourceAsStream("released-0.3.0/11b0b07fb831f015.state"),
        directory.resolve("11b0b07fb831f015.state"));
    wallOffset = Instant.parse("2027-01-10T00:00:00Z").toEpochMilli();

    Server production = new Server("");
    assertThat(production.knows("alice", HOME)).isTrue();
    assertThat(production.knows("José", "2001:db8:0:1::5")).isTrue();
    production.signIn("bob", HOTEL);
    production.keeper.close();
    assertThat(new Server("").knows("alice", HOME)).isTrue();

    path = new StatePath(path.folder(), "staging.state", path.formerName());
    assertThat(new Server("").knows("alice", HOME)).isTrue();
    assertThat(new Server("").knows("bob", HOTEL)).isFalse();
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1_000_000, 3_000_000})
  void aFileOfALargerHeapIsLeftWhole(int smallHeap) throws IOException {
    Server first = new Server("");
    for (int i = 0; i < 5000; i++) {
      first.signIn("user" + i, HOME);
    }
    first.keeper.close();
    byte[] whole = Files.readAllBytes(file);

    heapBytes = smallHeap;
    Server small = new Server("");
    small.signIn("alice", HOME);
    small.keeper.close();

    assertThat(file).hasBinaryContent(whole);
    assertThat(warnings).hasSize(1);
    assertThat(warnings.remove().getArguments().toString()).contains(file + " is too large");
  }

  @Test
  void aServerThatFillsItsHeapsShareGoesOnWithItsOwnFile() throws IOException {
    heapBytes = 1_000_000;
    Server first = new Server("");
    for (int i = 0; i < 5000; i++) {
      first.signIn("user" + i, HOME);
    }
    first.keeper.close();
    Server next = new Server("");
    next.signIn("alice", HOTEL);
    next.keeper.close();

    assertThat(new Server("").knows("alice", HOTEL)).isTrue();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aClusterGetsTheFileAndWarnsIfItCannotUseIt() throws IOException {
    Server alone = new Server("");
    alone.signIn("alice", HOME);
    alone.keeper.close();
    Files.setLastModifiedTime(file, FileTime.fromMillis(wallOffset));
    byte[] whole = Files.readAllBytes(file);
    String cluster = "cluster: { url: 'redis://127.0.0.1' },";

    Server replica = new Server(cluster);
    assertThat(replica.knows("alice", HOME)).isTrue();
    replica.limits.adoptSecret(7);
    replica.keeper.close();
    assertThat(warnings).hasSize(1);
    assertThat(file).hasBinaryContent(whole);

    advance(Duration.ofDays(31));
    assertThat(new Server(cluster).knows("alice", HOME)).isFalse();
  }

  @Test
  void budgetsOfAnHourOrMoreOutliveARestartUntilTheirWindowsEnd() throws IOException {
    List<String> budgets = List.of("short", "hourly", "daily");
    Server first = new Server("");
    budgets.forEach(budget -> first.calls(budget, "alice"));
    first.calls("daily", "freed");
    first.keeper.poll();
    advance(Duration.ofSeconds(1));
    first.budget("daily").unlock("freed");
    first.keeper.close();

    Server next = new Server("");
    assertThat(budgets).map(budget -> next.calls(budget, "alice")).containsExactly(10L, 0L, 0L);
    assertThat(next.calls("daily", "freed")).isEqualTo(10);
    advance(Duration.ofHours(23));
    Server later = new Server("");
    assertThat(budgets).map(budget -> later.calls(budget, "alice")).containsExactly(10L, 10L, 0L);
    advance(Duration.ofHours(1));
    assertThat(new Server("").calls("daily", "alice")).isEqualTo(10);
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
}
