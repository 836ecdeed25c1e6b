package dev.weir.policy;

import static dev.weir.limit.lockout.Verdict.NEUTRAL;
import static dev.weir.limit.lockout.Verdict.RIGHT;
import static dev.weir.limit.lockout.Verdict.WRONG;
import static dev.weir.policy.Host.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.policy.HashChecks.Check;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of the failed checks of one request are guesses. */
class SearchTest extends CheckedPasswords {
  @Test
  void aKeyThatIsFoundAmongManyHashesIsRightWhereverItStands() {
    assertThat(count(30, i -> check(request, A, "hash" + i, "key", i == 20 ? RIGHT : WRONG)))
        .isEqualTo(30);

    assertThat(request.settle(false)).isNull();
    assertThat(List.of(judged(RIGHT), judged(NEUTRAL), judged(WRONG))).containsExactly(1L, 29L, 0L);
    assertThat(failuresOf(A)).isZero();
  }

  @Test
  void anAddressWithOneFailureLeftCanStillSeekItsKey() {
    count(9, i -> loginAtHash(A, "other", "typo" + i, WRONG));

    assertThat(count(5, i -> check(request, A, "hash" + i, "key", i == 4 ? RIGHT : WRONG)))
        .isEqualTo(5);
  }

  @Test
  void manyPasswordsAtOneHashAreEachAGuess() {
    assertThat(count(30, i -> check(request, A, "hash", "guess" + i, WRONG))).isEqualTo(10);

    assertThat(request.settle(false).retryAfterSeconds()).isEqualTo(300);
  }

  @ParameterizedTest
  @CsvSource({
    "unknown, 1",
    "known, 1",
    "unknown unknown, 1",
    "unknown known, 1",
    "known known known, 3",
    "unknown known unknown known, 2",
  })
  void aPasswordCountsForEachHashThatHasSignedInAndAtLeastOnce(String hashes, int failures) {
    failAt(hashes);

    request.settle(false);

    assertThat(failuresOf(A)).isEqualTo(failures);
  }

  @ParameterizedTest
  @CsvSource({
    "unknown unknown unknown, 3",
    "known unknown unknown, 3",
    "known known unknown unknown unknown, 5"
  })
  void threeHashesThatHaveMostlyNeverSignedInAreOldPasswords(String hashes, int wrong) {
    failAt(hashes);

    request.settle(false);

    assertThat(failuresOf(A)).isZero();
    assertThat(judged(WRONG)).isEqualTo(wrong);
  }

  @ParameterizedTest
  @CsvSource({"known, 1", "known known, 0"})
  void hangingUpSparesASearchButNotASingleGuess(String hashes, int failures) {
    failAt(hashes);

    request.settle(true);

    assertThat(failuresOf(A)).isEqualTo(failures);
  }

  @Test
  void aHashThatIsCheckedTwiceIsOneAttempt() {
    count(2, i -> check(request, A, "hash", "guess", WRONG));

    request.settle(false);

    assertThat(List.of(judged(WRONG), judged(NEUTRAL))).containsExactly(1L, 1L);
  }

  @ParameterizedTest
  @CsvSource({"guess, 0", "another, 2"})
  void aPasswordThatIsThenHashedAnewIsNoGuess(String hashed, int failures) {
    failAt("known known");

    request.noteNewHashOf(hashed);
    request.settle(false);

    assertThat(failuresOf(A)).isEqualTo(failures);
  }

  @Test
  void aRequestThatHasOpenedAHashMayCompareANewPasswordWithItAndWithOldOnes() {
    check(request, A, "current", "right", RIGHT);

    assertThat(begin(request, A, "current", "guess")).as("nothing is left to guess").isNull();
    failAt("known known");
    request.settle(false);

    assertThat(failuresOf(A)).isZero();
  }

  @Test
  void posingAsANewPasswordBuysNoGuessesAtAHash() {
    signInAtHash("hash");

    long checked =
        count(
            30,
            i -> {
              HashChecks change = new HashChecks(null);
              boolean ran = check(change, A, "hash", "guess" + i, WRONG);
              change.noteNewHashOf("guess" + i);
              change.settle(false);
              return ran;
            });

    assertThat(checked).isBetween(10L, 20L);
    assertThat(failuresOf(A)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"unknown, true", "known unknown, true", "unknown unknown, false"})
  void aHashThatMakesStrangersWaitRefusesALoginButNotAChangeOfPassword(
      String others, boolean isRefused) {
    signInAtHash("attacked");
    closeHash("attacked");

    assertThat(check(request, A, "attacked", "guess", WRONG)).isFalse();
    failAt(others);

    assertThat(request.settle(false) != null).isEqualTo(isRefused);
  }

  @ParameterizedTest
  @CsvSource({"key, false", "another key, true"})
  void aRefusalIsShownUnlessThatSamePasswordMatchesElsewhere(String matching, boolean isRefused) {
    signInAtHash("attacked");
    closeHash("attacked");

    check(request, A, "attacked", "key", WRONG);
    assertThat(check(request, A, "own", matching, RIGHT)).isTrue();

    assertThat(request.settle(false) != null).isEqualTo(isRefused);
  }

  @Test
  void anAddressThatMustWaitIsRefusedHoweverManyHashesItTries() {
    count(10, i -> loginAtHash(A, "other", "guess" + i, WRONG));

    failAt("unknown unknown unknown");

    assertThat(request.settle(false).retryAfterSeconds()).isEqualTo(300);
  }

  @Test
  void aVerdictThatComesAfterTheAnswerCountsAtOnce() {
    Check late = begin(request, A, "hash", "guess");
    request.settle(true);

    late.end().accept(WRONG);

    assertThat(failuresOf(A)).isOne();
  }

  @Test
  void aConnectionThatNeverAnswersKeepsABoundedNumberOfFailures() {
    count(4096, i -> check(request, A, "hash" + i, "key", WRONG));
    assertThat(judged(WRONG)).isZero();

    begin(request, A, "one more", "key");

    assertThat(judged(WRONG)).isEqualTo(4096);
  }

  /** Each word is a hash of its own, which has signed in if the word is "known". */
  private void failAt(String hashes) {
    String[] words = hashes.split(" ");
    for (int i = 0; i < words.length; i++) {
      if (words[i].equals("known")) {
        signInAtHash("hash" + i);
      }
      check(request, A, "hash" + i, "guess", WRONG);
    }
  }
}
