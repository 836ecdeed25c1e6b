package dev.weir.e2e.flood.host;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Distinct callers of every kind, a few of which get locked. Arguments: callers, lockouts. */
public final class MixedFlood {
  private static final long SEED = 6;
  private static final int STAGES = 10;
  private static final int BYSTANDERS_PER_STAGE = 100;
  private static final int LONG_TEXT_ONE_IN = 1000;
  private static final String LONG_TEXT = "x".repeat(64 * 1024);

  private final SplittableRandom random = new SplittableRandom(SEED);
  private final List<Integer> locked = new ArrayList<>();
  private final int lockEvery;
  private int sent;
  private int neverLocked;

  MixedFlood(int lockEvery) {
    this.lockEvery = lockEvery;
  }

  public static void main(String[] args) {
    int callers = Integer.parseInt(args[0]);
    MixedFlood flood = new MixedFlood(callers / Integer.parseInt(args[1]));
    Gauges.tell("idleKib", Gauges.liveKib());
    int refused = 0;
    for (int stage = 1; stage <= STAGES; stage++) {
      flood.send(callers / STAGES);
      for (int i = 0; i < BYSTANDERS_PER_STAGE; i++) {
        refused += Door.serves(Addresses.bystander(stage * BYSTANDERS_PER_STAGE + i)) ? 0 : 1;
      }
      Gauges.tell("liveKib", Gauges.liveKib());
    }
    Gauges.tell("bystandersRefused", refused);
    Gauges.tell("neverLocked", flood.neverLocked);
    Gauges.tell("locked", flood.locked.size());
    Gauges.tell("stillLocked", flood.locked.stream().filter(MixedFlood::isLocked).count());
    Gauges.tell("peakThreads", Gauges.peakThreads());
  }

  private static boolean isLocked(int caller) {
    return Door.login(new Request(Addresses.v4(caller)).right()) == null;
  }

  void send(int callers) {
    for (int end = sent + callers; sent < end; sent++) {
      if (sent % lockEvery == 0) {
        Door.fail(Addresses.v4(sent), Door.MAX_ATTEMPTS);
        if (isLocked(sent)) {
          locked.add(sent);
        } else {
          neverLocked++;
        }
      } else {
        sendOne(sent);
      }
    }
  }

  private void sendOne(int caller) {
    String text = random.nextInt(LONG_TEXT_ONE_IN) == 0 ? caller + LONG_TEXT : "n" + caller;
    String peer = random.nextBoolean() ? Addresses.v4(caller) : Addresses.v6(caller, 0);
    switch (random.nextInt(10)) {
      case 0 -> Door.login(request(peer, text));
      case 1 -> Door.fail(peer, Door.MAX_ATTEMPTS - 1);
      case 2 -> Door.loginLater(request(peer, text));
      case 3 -> Door.hang(peer, text, random.nextInt(8) == 0 ? 2 * Door.MAX_ATTEMPTS : 1);
      case 4 -> Door.beginLogin(request(peer, text));
      case 5 -> Door.loginFailed(request(peer, text));
      case 6 -> Door.call(request(peer, text));
      case 7 -> Door.openSession(request(peer, text));
      case 8 -> {
        Request page = request("127.0.0.1", text);
        page.origin = "https://" + text + ".example";
        Door.login(page);
      }
      default -> {
        // Neighbours in time share a /64, and give it nearly the failures that would lock it.
        Door.login(request(Addresses.v6(-1 - caller / 700, caller), text));
      }
    }
  }

  private static Request request(String peer, String text) {
    Request request = new Request(peer);
    request.account = text;
    request.device = text;
    request.operation = "worktrees." + text;
    return request;
  }
}
