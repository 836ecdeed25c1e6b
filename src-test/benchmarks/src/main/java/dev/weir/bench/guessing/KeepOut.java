package dev.weir.bench.guessing;

import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Guesses at some accounts without end, from ever new addresses, so that they stay locked. */
record KeepOut() implements Attacker {
  static final Set<String> TARGETS =
      IntStream.range(2_000, 2_100).mapToObj(User::name).collect(Collectors.toSet());

  private static final int PAUSE = 5 * Login.MINUTE;

  void play(RandomGenerator random, Consumer<Login> server) {
    for (String target : TARGETS.stream().sorted().toList()) {
      double start = Attack.EARLIEST + random.nextDouble(PAUSE);
      for (double time = start; time < Workload.SECONDS; time += PAUSE) {
        String guess = "guess" + random.nextLong();
        server.accept(new Login(time, Workload.anyAddress(random), target, guess, false, this));
      }
    }
  }

  /** Whether a login is to one of the accounts, while they are under attack. */
  static boolean reaches(Login login) {
    return login.time() >= Attack.EARLIEST && TARGETS.contains(login.account());
  }
}
