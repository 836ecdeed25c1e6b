package dev.weir.limit.lockout;

import static dev.weir.limit.lockout.Door.A;
import static dev.weir.limit.lockout.Door.B;
import static dev.weir.limit.lockout.Lockout.BUSY;
import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.caller.CallerId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The three ways to have a check under way: alone, with a permit, or sharing one. */
class ChecksTest {
  private final Door door = new Door(3, 100);
  private final Lockout lockout = door.lockout;

  @ParameterizedTest
  @EnumSource
  void aLoneCheckTakesOneOfItsOwnCallersPermitsUntilItsVerdict(Verdict verdict) {
    Login lone = begun(door.quick(A));

    assertThat(lone.isLoneCheck()).isTrue();
    assertThat(List.of(door.freePermits(A), door.freePermits(B))).containsExactly(2, 3);

    lockout.end(lone, verdict, 0);

    assertThat(door.unfinished()).isZero();
    assertThat(door.freePermits(A)).isEqualTo(verdict == WRONG ? 2 : 3);
    assertThat(lockout.loneChecks()).isOne();
    assertThat(lockout.loneSuccesses(false)).isEqualTo(verdict == RIGHT ? 1 : 0);
  }

  @Test
  void noLoginIsAloneThatEndsLateOrHasARowOrFindsThePlaceTaken() {
    door.fail(B, 1);

    assertThat(begun(door.quick(B)).isLoneCheck()).isFalse();
    assertThat(begun(door.login(Door.stranger(0))).isLoneCheck()).isFalse();
    assertThat(begun(door.quick(A)).isLoneCheck()).isTrue();
    assertThat(begun(door.quick(Door.stranger(1))).isLoneCheck()).isFalse();
  }

  @Test
  void aLoneSuccessClearsAFailureThatWasCountedMeanwhile() {
    Login lone = begun(door.quick(A));
    door.fail(A, 1);

    lockout.end(lone, RIGHT, 0);

    assertThat(door.freePermits(A)).isEqualTo(3);
    assertThat(lockout.loneSuccesses(false)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, 203.0.113.8, 203.0.113.9",
    "2001:db8:0:1::1, 2001:db8:0:2::1, 2001:db8:0:3::1"
  })
  void aLoginFromNextDoorIsRoutineUnlessItHasFailuresToClear(
      String first, String clean, String mistyped) {
    door.patientAttempt(door.guarded(CallerId.parse(mistyped), "admin"), WRONG);
    door.patientAttempt(door.guarded(CallerId.parse(first), "admin"), RIGHT);
    assertThat(door.freePermits(CallerId.parse(mistyped))).isEqualTo(2);

    for (String address : List.of(clean, mistyped)) {
      Login login = begun(door.guarded(CallerId.parse(address), "admin"));
      assertThat(login.isLoneCheck()).isTrue();
      assertThat(login.whereabouts.routine).isEqualTo(address.equals(clean));
      lockout.end(login, RIGHT, login.account());
    }

    assertThat(door.freePermits(CallerId.parse(mistyped))).isEqualTo(3);
  }

  @Test
  void aRepeatedLoginAtAFamiliarPlaceIsAloneUnlessThePlaceHasFailures() {
    door.patientAttempt(trying("secret", true), RIGHT);
    door.patientAttempt(trying("secret", true), RIGHT);
    assertThat(lockout.loneSuccesses(true)).isOne();

    door.patientAttempt(trying("guess", true), WRONG);

    assertThat(begun(trying("secret", true)).isLoneCheck()).isFalse();
  }

  @Test
  void withOneAttemptNoLoginIsAloneSinceItsTwinWouldHaveToWait() {
    lockout.setRules(Door.rule(1, 100));
    door.patientAttempt(trying("secret", true), RIGHT);

    begun(trying("secret", true));

    assertThat(lockout.begin(trying("secret", true))).isZero();
    assertThat(lockout.begin(trying("guess", true))).isEqualTo(BUSY);
  }

  @Test
  void onlyTheLoginInsideALoneCheckMayUseItsRoom() {
    Login outer = begun(door.quick(A));
    door.begin(A, 2);
    Login stranger = begun(door.login(B));

    assertThat(lockout.begin(inside(stranger))).isEqualTo(BUSY);
    assertThat(lockout.begin(inside(outer))).isZero();
  }

  @ParameterizedTest
  @CsvSource({"RIGHT, 0", "NEUTRAL, 0", "WRONG, -1"})
  void onlyAFailureUsesUpTheRoomThatItBorrowed(Verdict verdict, long waitOfNext) {
    Login outer = door.begin(A, 3).get(0);

    lockout.end(begun(inside(outer)), verdict, 0);

    assertThat(lockout.begin(inside(outer))).isEqualTo(waitOfNext);
  }

  @Test
  void identicalLoginsHoldOnePermitUntilTheLastHasEnded() {
    lockout.setRules(Door.rule(1, 100));
    for (int round = 0; round < 2; round++) {
      Login first = begun(trying("secret", false));
      Login twin = begun(trying("secret", false));

      lockout.end(first, NEUTRAL, first.account());
      lockout.end(first, NEUTRAL, first.account());
      assertThat(lockout.begin(trying("guess", false))).isEqualTo(BUSY);

      lockout.end(twin, NEUTRAL, twin.account());
      assertThat(door.unfinished()).isZero();
    }
  }

  @Test
  void loginsWhoseCredentialIsUnknownShareNothing() {
    lockout.setRules(Door.rule(1, 100));

    begun(door.guarded(A, "admin"));

    assertThat(lockout.begin(door.guarded(A, "admin"))).isEqualTo(BUSY);
  }

  @Test
  void anyNumberOfIdenticalLoginsLeaveRoomForAnother() {
    for (int i = 0; i < 10; i++) {
      begun(trying("secret", false));
    }

    assertThat(lockout.begin(trying("other", false))).isZero();
  }

  private Login begun(Login login) {
    assertThat(lockout.begin(login)).isZero();
    return login;
  }

  private Login trying(String password, boolean endsSoon) {
    Login login = door.guarded(A, "admin");
    login.setCredential(password, endsSoon);
    return login;
  }

  private Login inside(Login outer) {
    Login inner = door.login(A);
    inner.runInside(outer, Door.DIGEST);
    return inner;
  }
}
