package dev.weir.bench.guessing;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Gives accounts passwords, some of which are common enough to be guessed. */
final class Passwords {
  /**
   * The share of accounts that the commonest 1, 10, 100, 1,000 and 10,000 passwords open. It is
   * near what is reported of the RockYou leak.
   */
  private static final double[] OPENED = {0.009, 0.0205, 0.0455, 0.113, 0.223};

  /** Accounts that exist, but whose owners never sign in. */
  private static final int DORMANT = 1_000;

  private Passwords() {}

  /** By account. */
  static Map<String, String> choose(RandomGenerator random) {
    Map<String, String> passwords = new LinkedHashMap<>();
    for (int number = 0; number < Workload.USERS + DORMANT; number++) {
      passwords.put(User.name(number), at(random.nextDouble(), "unique" + number));
    }
    return passwords;
  }

  /** The commonest has rank 1. */
  static String common(int rank) {
    return "common" + rank;
  }

  /** Between two known shares, the curve is taken as a straight line on logarithmic axes. */
  private static String at(double share, String uncommon) {
    for (int digits = 1; digits < OPENED.length; digits++) {
      if (share < OPENED[digits]) {
        double along =
            Math.log(share / OPENED[digits - 1]) / Math.log(OPENED[digits] / OPENED[digits - 1]);
        return common((int) Math.ceil(Math.pow(10, digits - 1 + along)));
      }
    }
    return uncommon;
  }
}
