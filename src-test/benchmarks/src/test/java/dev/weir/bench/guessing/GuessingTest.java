package dev.weir.bench.guessing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.bench.report.Figures;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GuessingTest {
  @Test
  void theGuardMeetsTheGoalAndTheBurstRuleAloneDoesNot() {
    Guesses guesses = Guesses.play(1);
    Contest all = guesses.contest();
    Contest withoutGuard = new Contest(all.none(), all.peers(), all.unguarded(), all.unguarded());

    assertThat(guesses.judge(new Figures())).isTrue();
    assertThat(new Guesses(1, withoutGuard, guesses.restarted()).judge(new Figures())).isFalse();
  }

  @Test
  void aSprayOpensAnEighthOfTheAccountsThatItOpensWithNoDefence() {
    List<Login> logins = Workload.of(1, Takeover.MIXED_SPRAY);

    assertThat(Score.of("", new WeirLimits(true), logins).takeovers())
        .isBetween(1, Score.of("", login -> true, logins).takeovers() / 8);
  }

  @Test
  @Tag("long")
  void ownersGetInThanksToTheirBrowsers() {
    Owners owners = Owners.play(1);

    assertThat(owners.judge(new Figures())).isTrue();
    assertThat(owners.keptOut().unguarded().refused())
        .isGreaterThan(3 * owners.keptOut().weir().refused());
  }

  /** The counts follow from each product's documented numbers. */
  @Test
  void theModelsStopTwoHoursOfFastGuessesAsTheirRulesSay() {
    List<Login> guesses =
        IntStream.range(0, 4 * Login.HOUR)
            .mapToObj(i -> new Login(i / 2.0, "203.0.113.7", "admin", "" + i, false, Attack.FAST))
            .toList();

    // Five before each ban: twelve bans of 10 minutes, or those of 10, 20, 40 and 80.
    assertThat(checked(new Fail2ban(false), guesses)).isEqualTo(60);
    assertThat(checked(new Fail2ban(true), guesses)).isEqualTo(20);
    // The sixth overflows the fast bucket.
    assertThat(checked(new CrowdSec(), guesses)).isEqualTo(6);
    // Ten, and then one each half hour.
    assertThat(checked(new SmartLockout(), guesses)).isEqualTo(13);
    assertThat(checked(new Auth0(), guesses)).isEqualTo(10);
    // Ten, and ten more after the hour's lock.
    assertThat(checked(new DeviceCookies(), guesses)).isEqualTo(20);
    // In the first ten minutes, a quick second try makes it wait a minute, ten times.
    assertThat(checked(new Keycloak(), guesses.subList(0, 20 * Login.MINUTE))).isEqualTo(20);
  }

  private static int checked(Defence defence, List<Login> guesses) {
    return Score.of("", defence, guesses).guesses();
  }
}
