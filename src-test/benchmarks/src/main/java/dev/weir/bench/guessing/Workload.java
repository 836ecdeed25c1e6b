package dev.weir.bench.guessing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Two simulated weeks at one server. */
final class Workload {
  static final int SECONDS = 14 * Login.DAY;
  static final int USERS = 5_000;

  private Workload() {}

  /** The users' and the attackers' logins, in order of time. */
  static List<Login> of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Login> logins = new ArrayList<>();
    playUsers(random, logins::add);
    for (Attack attack : Attack.values()) {
      attack.play(random.split(), logins::add);
    }
    logins.sort(Comparator.comparingDouble(Login::time));
    return logins;
  }

  /** The same users with passwords that can be guessed, and one attacker. */
  static List<Login> of(long seed, Takeover attacker) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Login> logins = new ArrayList<>();
    playUsers(random, logins::add);
    Map<String, String> passwords = Passwords.choose(random.split());
    // A user's own password stands in the logins as that user's name.
    logins.replaceAll(
        login -> login.with(passwords.getOrDefault(login.password(), login.password())));
    attacker.play(new Random(random.nextLong()), passwords, logins::add);
    logins.sort(Comparator.comparingDouble(Login::time));
    return logins;
  }

  /** The same users, and one attacker who never guesses right. */
  static List<Login> of(long seed, KeepOut attacker) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Login> logins = new ArrayList<>();
    playUsers(random, logins::add);
    attacker.play(random.split(), logins::add);
    logins.sort(Comparator.comparingDouble(Login::time));
    return logins;
  }

  private static void playUsers(SplittableRandom random, Consumer<Login> server) {
    for (int number = 0; number < USERS; number++) {
      new User(number, random.split(), server).play();
    }
  }

  /** From 11.0.0.1 to 99.255.255.254, among which none is private, shared or loopback. */
  static String anyAddress(RandomGenerator random) {
    return random.nextInt(11, 100)
        + "."
        + random.nextInt(256)
        + "."
        + random.nextInt(256)
        + "."
        + random.nextInt(1, 255);
  }
}
