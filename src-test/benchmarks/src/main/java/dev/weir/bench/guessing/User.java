package dev.weir.bench.guessing;

import static dev.weir.bench.guessing.Login.DAY;
import static dev.weir.bench.guessing.Login.HOUR;
import static dev.weir.bench.guessing.Login.MINUTE;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Someone who signs in twice a day, from home, an office, a phone or on the road. The rates of
 * mistakes are near those that Gossamer measured (Bohuk et al., USENIX Security 2022). The rest is
 * assumed.
 */
final class User {
  static final String FIRST_OFFICE = "198.51.100.1";
  static final String OLD_PASSWORD = "outdated";
  private static final String SECOND_OFFICE = "198.51.100.2";

  /** A mobile carrier puts all its phones behind this many addresses. */
  private static final int CARRIER_ADDRESSES = 20;

  private static final int MEAN_PAUSE = DAY / 2;

  // Shares of the sessions. Of the rest, office workers have some at work, and all are at home.
  private static final double TRAVELLING = 0.10;
  private static final double ON_PHONE = 0.15;
  private static final double AT_WORK = 0.50;

  /** Of the sessions: the provider has given the home another address. */
  private static final double RENUMBERED = 0.02;

  // Shares of the sessions that begin with a mistake.
  private static final double TYPO = 0.03;
  private static final double FORGOTTEN = 0.004;
  private static final double WRONG_NAME = 0.01;

  private static final int[] TYPOS = {1, 1, 1, 2, 3};

  /** After this many wrong tries, half of the users give up. */
  private static final int DISCOURAGING = 5;

  /** Of the users: one of their devices keeps sending an old password. */
  private static final double STALE_DEVICE = 0.01;

  private static final int[] STALE_PAUSES = {5, MINUTE, 5 * MINUTE, 5 * MINUTE, 5 * MINUTE};

  private final RandomGenerator random;
  private final Consumer<Login> server;
  private final String name;
  private final @Nullable String office;
  private String home;

  /** One user in five works in an office. */
  User(int number, RandomGenerator random, Consumer<Login> server) {
    this.random = random;
    this.server = server;
    name = name(number);
    office = number % 10 == 0 ? FIRST_OFFICE : number % 10 == 5 ? SECOND_OFFICE : null;
    home = Workload.anyAddress(random);
  }

  static String name(int number) {
    return "user" + number;
  }

  void play() {
    for (double time = pause(); time < Workload.SECONDS; time += pause()) {
      if (random.nextDouble() < RENUMBERED) {
        home = Workload.anyAddress(random);
      }
      signIn(time, place());
    }
    if (random.nextDouble() < STALE_DEVICE) {
      retryOldPassword();
    }
  }

  private double pause() {
    return MEAN_PAUSE * random.nextExponential();
  }

  private String place() {
    double draw = random.nextDouble();
    if (draw < TRAVELLING) {
      return Workload.anyAddress(random);
    }
    if (draw < TRAVELLING + ON_PHONE) {
      return "203.0.113." + (1 + random.nextInt(CARRIER_ADDRESSES));
    }
    return office != null && draw < TRAVELLING + ON_PHONE + AT_WORK ? office : home;
  }

  private void signIn(double start, String address) {
    double draw = random.nextDouble();
    int wrongTries = 0;
    if (draw < TYPO) {
      wrongTries = TYPOS[random.nextInt(TYPOS.length)];
    } else if (draw < TYPO + FORGOTTEN) {
      wrongTries = random.nextInt(3, 10);
    } else if (draw < TYPO + FORGOTTEN + WRONG_NAME) {
      server.accept(new Login(start, address, name + "_" + random.nextInt(99), name, false, null));
    }
    double time = start + typing();
    for (int i = 0; i < wrongTries; i++, time += typing()) {
      server.accept(new Login(time, address, name, "slip" + random.nextInt(), false, null));
    }
    if (wrongTries < DISCOURAGING || random.nextBoolean()) {
      server.accept(new Login(time, address, name, name, true, null));
    }
  }

  private double typing() {
    return random.nextDouble(4, 20);
  }

  /** It goes on for a day, but a device that tries every few seconds is noticed sooner. */
  private void retryOldPassword() {
    double start = random.nextDouble(Workload.SECONDS - DAY);
    int pause = STALE_PAUSES[random.nextInt(STALE_PAUSES.length)];
    int seconds = pause < MINUTE ? 4 * HOUR : DAY;
    String address = office == null ? home : office;
    for (int elapsed = 0; elapsed < seconds; elapsed += pause) {
      server.accept(new Login(start + elapsed, address, name, OLD_PASSWORD, false, null));
    }
  }
}
