package dev.weir.bench.guessing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** The attackers who sometimes guess right. All but the last rent a new address for each try. */
enum Takeover implements Attacker {
  /** The commonest password at every account, then the next. */
  SPRAY("Spray"),
  /** The same tries in any order. */
  MIXED_SPRAY("Mixed spray"),
  /** Each account gets its own few of the thousand commonest passwords. */
  WIDE_SPRAY("Wide spray"),
  STOLEN_LIST("Stolen list"),
  /** As many addresses as {@link Attack#STUFFING} has. */
  LIST_FROM_FEW("Stolen list, 843 addresses");

  static final List<Takeover> SPRAYS = List.of(SPRAY, MIXED_SPRAY, WIDE_SPRAY);

  /** At each account: two a day. */
  private static final int TRIES = 22;

  /** Of a stolen list's names that exist here: their password works here too. */
  private static final double REUSED = 0.01;

  /** For each name of a stolen list that exists here. */
  private static final int UNKNOWN_NAMES = 4;

  final String title;

  private record Try(String account, String password) {}

  Takeover(String title) {
    this.title = title;
  }

  void play(Random random, Map<String, String> passwords, Consumer<Login> server) {
    List<Try> tries = SPRAYS.contains(this) ? spray(random, passwords) : list(random, passwords);
    if (this != SPRAY) {
      Collections.shuffle(tries, random);
    }
    List<String> sources = Attack.addresses(random, this == LIST_FROM_FEW ? 843 : tries.size());
    double pause = (double) (Workload.SECONDS - Attack.EARLIEST) / tries.size();
    for (int i = 0; i < tries.size(); i++) {
      Try next = tries.get(i);
      boolean right = next.password.equals(passwords.get(next.account));
      String address = sources.get(this == LIST_FROM_FEW ? random.nextInt(sources.size()) : i);
      server.accept(
          new Login(
              Attack.EARLIEST + i * pause, address, next.account, next.password, right, this));
    }
  }

  private List<Try> spray(Random random, Map<String, String> passwords) {
    List<Try> tries = new ArrayList<>();
    List<String> accounts = new ArrayList<>(passwords.keySet());
    if (this == WIDE_SPRAY) {
      for (String account : accounts) {
        random
            .ints(1, 1_001)
            .distinct()
            .limit(TRIES)
            .forEach(rank -> tries.add(new Try(account, Passwords.common(rank))));
      }
      return tries;
    }
    for (int rank = 1; rank <= TRIES; rank++) {
      Collections.shuffle(accounts, random);
      for (String account : accounts) {
        tries.add(new Try(account, Passwords.common(rank)));
      }
    }
    return tries;
  }

  private static List<Try> list(Random random, Map<String, String> passwords) {
    List<Try> tries = new ArrayList<>();
    passwords.forEach(
        (account, password) -> {
          tries.add(
              new Try(account, random.nextDouble() < REUSED ? password : "old" + tries.size()));
          for (int i = 0; i < UNKNOWN_NAMES; i++) {
            tries.add(new Try("stranger" + tries.size(), "old" + tries.size()));
          }
        });
    return tries;
  }
}
