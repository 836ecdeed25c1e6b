package dev.weir.binding;

import static dev.weir.binding.Rig.GATE;
import static dev.weir.binding.Rig.LOCKED;
import static dev.weir.binding.Rig.PEER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.Mockito.verify;

import dev.weir.caller.CallerId;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockoutGateTest {
  private static final String GUARDED = GATE + ", credential: '$2'";
  private static final String OTHER = "198.51.100.9";
  private static final String NO_ACCOUNT =
      "limit: 'three', address: '$0', wrong: 'result == false', right: 'result == true'";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "wrong: '$1.nope()'                            | true  | 0",
        "wrong: false, right: '$1.nope()'              | true  | 1",
        "wrong: false, right: true, when: '$1.nope()'  | true  | 1",
        "wrong: false, right: true, account: '$1.nope()' | true | 1",
        "wrong: false, right: true, account: '$1'      | true  | 3",
        "wrong: '!result', right: true, account: '$1'  |       | 1",
      })
  void aFailedExpressionOrAnOutageNeverOpensTheGate(String keys, Boolean result, int left) {
    Rig rig = new Rig("check " + GATE, "inner limit: 'three', address: '$0', " + keys);
    IntStream.range(0, 2).forEach(i -> rig.call("check", "alice", () -> false));

    rig.call("inner", "alice", () -> result.booleanValue());

    assertThat(rig.attemptsLeft()).isEqualTo(left);
  }

  @Test
  void aCredentialOfAnotherTypeIsAFaultAndNoRepeat() {
    Rig rig = new Rig("check " + GUARDED);

    assertThat(IntStream.range(0, 4).mapToObj(i -> rig.call("check", PEER, "a", 7, () -> false)))
        .containsExactly(false, false, false, LOCKED);
    verify(rig.log).error(anyString(), anyString(), contains("not text, char[] or byte[]"));
    assertThat(rig.bindings.get(0).faults().count()).isEqualTo(4);
  }

  @Test
  void aPasswordThatTheCheckWipesIsStillKnownAsARepeatOrAGuess() {
    Rig rig = new Rig("check " + GUARDED);
    for (String guess : List.of("one", "one", "two")) {
      char[] password = guess.toCharArray();
      rig.call("check", PEER, "x", password, () -> (password[0] = password[1] = 0) != 0);
    }

    assertThat(rig.attemptsLeft()).isOne();
  }

  @Test
  void anEmptyLoginIsLeftAloneEvenDuringALockout() {
    Rig rig = new Rig("check " + GUARDED);
    assertThat(rig.call("check", PEER, "", "", () -> false)).isEqualTo(false);
    assertThat(rig.bindings.get(0).hasSeenLogin()).isFalse();

    assertThat(rig.attemptsLeft()).isEqualTo(3);

    assertThat(rig.call("check", PEER, "", "", () -> false)).isEqualTo(false);
    assertThat(rig.bindings.get(0).hasSeenLogin()).isTrue();
  }

  @Test
  void aGuardedGateInsideOneWithNoAccountIsAdmittedForItsAccountAndCountsOnce() {
    Rig rig = new Rig("check " + NO_ACCOUNT, "inner " + GUARDED);
    rig.call("check", null, () -> rig.nested("inner", "alice", "right", () -> true));
    List<Object> answers =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    rig.call(
                        "check", null, () -> rig.nested("inner", "alice", "p" + i, () -> false)))
            .toList();

    assertThat(answers).containsExactly(false, false, false, LOCKED);
    assertThat(rig.attemptsLeft()).as("the place took those failures").isEqualTo(3);
  }

  @Test
  void aGuardedGateAtAnotherAccountIsAnAttemptOfItsOwnButNeedsNoSecondPermit() {
    Rig rig = new Rig("check " + GUARDED, "inner " + GUARDED + ", wait: false");
    IntStream.range(0, 2).forEach(i -> rig.call("check", PEER, "x", "q" + i, () -> false));

    Object answer =
        rig.call(
            "check", PEER, "user", "right", () -> rig.nested("inner", "app", "key", () -> true));

    assertThat(answer).isEqualTo(true);
    assertThat(List.of("user", "app"))
        .allMatch(name -> rig.lockout().admin().explain(CallerId.parse(PEER), name).familiar());
  }

  @Test
  void aGateThatNeverExitedDoesNotTakeTheNextCallersVerdict() throws Throwable {
    Rig rig = new Rig("check " + GATE);
    Frame lost = (Frame) rig.layer(0).enter().invokeWithArguments(rig, PEER, "x", null, null);
    try {
      assertThat(
              IntStream.range(0, 4).mapToObj(i -> rig.call("check", OTHER, "x", null, () -> false)))
          .containsExactly(false, false, false, LOCKED);
    } finally {
      lost.close();
    }

    assertThat(rig.attemptsLeft()).as("the lost attempt counts, and holds no permit").isEqualTo(2);
  }

  @Test
  void aRefusalThatLooksLikeAWrongPasswordIsNotJudged() {
    Rig rig = new Rig("check " + GATE, "inner limit: 'two', address: '$0', refuse: 'return false'");
    Supplier<Object> body = () -> rig.nested("inner", null, null, () -> true);

    assertThat(IntStream.range(0, 10).mapToObj(i -> rig.call("check", "x", body)))
        .containsOnly(true, false);
    assertThat(rig.attemptsLeft()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"null, $1, 9", "$0.missing, $1, 3", "null, null, 3"})
  void loginsThatAreKnownToHaveNoAddressAnswerToTheirAccountsAlone(
      String address, String account, int checked) {
    String gate =
        "check limit: 'three', address: '%s', account: '%s', credential: '$2', wrong: true";
    Rig rig = new Rig(gate.formatted(address, account));

    assertThat(
            IntStream.range(0, 9).mapToObj(i -> rig.call("check", "", "u" + i, "p" + i, () -> 1)))
        .filteredOn(answer -> answer.equals(1))
        .hasSize(checked);
  }

  @Test
  void aRememberingMethodSuppliesTheCallerAndAnswersTheRefusal() {
    Rig rig =
        new Rig(
            "number remember: { peer: '$0' }, refuse: 'return error.retryAfterSeconds'",
            "inner limit: 'three', when: 'peer != null', address: 'peer', wrong: true");
    Supplier<Object> request = () -> rig.nested("inner", null, null, () -> 200);

    assertThat(IntStream.range(0, 4).mapToObj(i -> rig.call("number", OTHER, "x", null, request)))
        .containsExactly(200, 200, 200, 300);
    assertThat(rig.call("number", "x", request)).isEqualTo(200);
    assertThat(IntStream.range(0, 9).mapToObj(i -> request.get())).containsOnly(200);
  }
}
