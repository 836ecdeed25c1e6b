package dev.weir.bench.guessing;

import static dev.weir.bench.guessing.Login.DAY;
import static dev.weir.bench.guessing.Login.HOUR;
import static dev.weir.bench.guessing.Login.MINUTE;

import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The guessers, none of which adapts or ever guesses right. The slow list, the spray, the stuffing
 * and the botnet have the shapes that Araña found (Islam et al., USENIX Security 2023), scaled. The
 * others are assumed.
 */
enum Attack implements Attacker {
  FAST("Fast", 2 * HOUR, 0.5),
  /** Just under ten guesses a minute. */
  PATIENT("Patient", 3 * DAY, 6.7),
  SLOW_LIST("Slow list", 11 * DAY, MINUTE),
  SPRAY("Spray", 11 * HOUR, 2),
  STUFFING("Stuffing", 23 * HOUR, 8),
  BOTNET("Botnet", 11 * DAY, 15),
  FRESH_ADDRESSES("Fresh addresses", 11 * DAY, 30),
  /** Guesses at colleagues, from their own office. */
  INSIDER("Insider", DAY, 10);

  /** Users sign in undisturbed until then. */
  static final int EARLIEST = 3 * DAY;

  final String title;
  private final int seconds;
  private final double pause;

  Attack(String title, int seconds, double pause) {
    this.title = title;
    this.seconds = seconds;
    this.pause = pause;
  }

  void play(RandomGenerator random, Consumer<Login> server) {
    int guesses = (int) (seconds / pause);
    List<String> sources = sources(random);
    double start = EARLIEST + random.nextDouble() * (Workload.SECONDS - EARLIEST - seconds);
    for (int i = 0; i < guesses; i++) {
      String address =
          sources.isEmpty()
              ? Workload.anyAddress(random)
              : sources.get(random.nextInt(sources.size()));
      server.accept(new Login(start + i * pause, address, target(random), name() + i, false, this));
    }
  }

  /** Empty if each guess comes from a new address. */
  private List<String> sources(RandomGenerator random) {
    return switch (this) {
      case FAST, PATIENT, SLOW_LIST -> addresses(random, 1);
      case SPRAY -> addresses(random, 12);
      case STUFFING -> addresses(random, 843);
      case BOTNET -> addresses(random, 1_000);
      case FRESH_ADDRESSES -> List.of();
      case INSIDER -> List.of(User.FIRST_OFFICE);
    };
  }

  private String target(RandomGenerator random) {
    return switch (this) {
      case FAST -> User.name(501);
      case PATIENT -> User.name(502);
      case SLOW_LIST, STUFFING -> fromStolenList(random, 0.5);
      case SPRAY -> fromStolenList(random, 0.1);
      case BOTNET -> User.name(random.nextInt(0, 10));
      case FRESH_ADDRESSES -> User.name(random.nextInt(10, 20));
      case INSIDER -> User.name(20 * random.nextInt(1, 21));
    };
  }

  static List<String> addresses(RandomGenerator random, int count) {
    return Stream.generate(() -> Workload.anyAddress(random)).limit(count).toList();
  }

  private static String fromStolenList(RandomGenerator random, double realShare) {
    return random.nextDouble() < realShare
        ? User.name(random.nextInt(Workload.USERS))
        : "stranger" + random.nextInt(1 << 30);
  }
}
