package dev.weir.policy;

import static dev.weir.limit.Heap.sizeOf;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static dev.weir.policy.Host.B;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.limit.HeapShare;
import dev.weir.limit.lockout.Verdict;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All tables together keep to their share of the heap, as measured by their real objects. */
class SmallHeapTest {
  private static final long SHARE = 2 << 20;
  private static final int FLOOD = 12_000;
  private static final long SCATTER = 0x9e37_79b9_7f4a_7c15L;

  private final Host host = new Host("", 0, new HeapShare(SHARE));
  private final LockoutLimit auth = host.auth();
  private final LockoutLimit devices = host.auth("device-token");

  @Test
  void floodedScopesComeToEqualPartsOfTheShare() {
    long empty = tableBytes();

    flood(auth, 1);
    for (int round = 0; round < 3; round++) {
      flood(devices, 1);
      host.pass(0);
    }

    assertThat(tableBytes() - empty).isBetween(SHARE / 2, SHARE);
    assertThat(auth.status().entries()).isBetween(3500, 5000);
    assertThat(devices.status().entries()).isBetween(3500, 5000);
  }

  @Test
  void aGuardedFloodKeepsToItAndDisplacesNoPlace() {
    long empty = tableBytes();
    IntStream.range(0, 4000).forEach(i -> login(A, "user" + i, RIGHT));

    IntStream.range(0, FLOOD).forEach(i -> login(address(i), "junk" + i, WRONG));
    IntStream.range(4000, 6000).forEach(i -> login(A, "user" + i, RIGHT));
    host.pass(0);

    assertThat(auth.figures().familiarAccounts()).isEqualTo(6000);
    assertThat(tableBytes() - empty).isBetween(SHARE / 2, SHARE);
  }

  @Test
  void aFloodDisplacesNothingFromAQuietScope() {
    IntStream.range(0, 500).forEach(i -> Host.fail(devices, address(i), 9));

    flood(auth, 2);
    host.pass(0);

    assertThat(IntStream.range(0, 500)).allMatch(i -> Host.fail(devices, address(i), 5) == 1);
  }

  @Test
  void lockoutsThatFillItAllHoldAndNewcomersAreStillCounted() {
    host.reload("gateway: { auth: { rateLimit: { maxAttempts: 2 } } }");
    long empty = tableBytes();
    IntStream.range(0, 2000).forEach(i -> Host.fail(auth, address(i), 2));
    assertThat(auth.waits()).hasSize(2000).allMatch(wait -> wait.caller() != null);

    flood(auth, 2);
    host.pass(0);

    assertThat(tableBytes() - empty).isLessThan(SHARE);
    assertThat(IntStream.range(0, 2000)).allMatch(i -> Host.fail(auth, address(i), 1) == 0);
    assertThat(Host.fail(auth, A, 50) + Host.fail(auth, B, 50)).isLessThanOrEqualTo(4);
    assertThat(Host.fail(devices, A, 50)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"60000, 16384", "3600000, 30000"})
  void aBudgetKeepsToItUnlessItLastsAnHour(int windowMs, int windows) {
    host.reload(
        "limits: { api: { kind: 'budget', maxCalls: 1, windowMs: " + windowMs + " } }",
        "{ method: 'a.B#call', limit: 'api', address: '$0' }");

    IntStream.range(0, 30_000).forEach(i -> host.budget("api").spend(i * SCATTER, null));
    host.pass(0);

    assertThat(host.budget("api").status().entries()).isEqualTo(windows);
    assertThat(host.limits.ranShortOfHeap()).isEqualTo(windows < 30_000);
    flood(auth, 1);
    assertThat(auth.status().entries()).isLessThan(4500);
  }

  @Test
  void theOperatorIsWarnedOnceAndOnlyWhenItRunsOut() {
    Host.fail(auth, A, 10);
    host.pass(0);
    assertThat(host.log).doesNotContain(Limits.HEAP_WARNING);

    flood(auth, 1);
    host.pass(0);
    host.pass(0);

    assertThat(host.log).containsOnlyOnce(Limits.HEAP_WARNING);
  }

  @Test
  void aRaisedCapIsNotHeldToIt() {
    host.reload("limits: { auth: { maxEntries: 65537 } }");

    flood(auth, 1);

    assertThat(auth.status().entries()).isEqualTo(FLOOD);
    assertThat(host.limits.ranShortOfHeap()).isFalse();
  }

  @Test
  void aLockoutThatIsTakenOutGivesItsPlacesRoomBack() {
    host.reload(
        "limits: { old: { kind: 'lockout' } }",
        "{ method: 'a.B#old', limit: 'old', address: '$0', wrong: '!result' }");
    LockoutLimit old = (LockoutLimit) host.limit("old");
    for (int i = 0; i < 8000; i++) {
      Host.finish(old, Host.guarded(old, A, "user" + i, "right", false), RIGHT);
    }
    host.pass(0);

    host.reload("");
    host.pass(0);
    flood(auth, 1);

    assertThat(auth.status().entries()).isGreaterThan(6000);
  }

  private void flood(LockoutLimit limit, int failures) {
    IntStream.range(0, FLOOD).forEach(i -> Host.fail(limit, address(i), failures));
  }

  private void login(String peer, String account, Verdict verdict) {
    Host.finish(auth, Host.guarded(auth, peer, account, account + verdict, false), verdict);
  }

  private long tableBytes() {
    // The limits reach the log, whose lines are no part of a table.
    host.log.clear();
    return sizeOf(host.limits);
  }

  private static String address(int number) {
    return "99.0." + (number >> 8) + "." + (number & 255);
  }
}
