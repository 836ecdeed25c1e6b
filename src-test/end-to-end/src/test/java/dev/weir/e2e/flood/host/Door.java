package dev.weir.e2e.flood.host;

import java.util.concurrent.CompletableFuture;

/** The flooded host's woven methods. A refusal is null. */
final class Door {
  static final int MAX_ATTEMPTS = 10;

  private Door() {}

  static Boolean login(Request request) {
    return request.right;
  }

  static CompletableFuture<Boolean> loginLater(Request request) {
    return request.outcome != null
        ? request.outcome
        : CompletableFuture.completedFuture(request.right);
  }

  /** Its verdict is due in a report that names the request. */
  static Boolean beginLogin(Request request) {
    return true;
  }

  static void loginFailed(Request request) {}

  static Boolean call(Request request) {
    return true;
  }

  static Boolean openSession(Request translator) {
    return true;
  }

  /** Guesses so many times, or until it is refused. */
  static void fail(String peer, int times) {
    Request request = new Request(peer);
    for (int i = 0; i < times; i++) {
      if (login(request) == null) {
        return;
      }
    }
  }

  /** Starts attempts that never end. Those past the caller's slots are postponed. */
  static void hang(String peer, String account, int times) {
    for (int i = 0; i < times; i++) {
      Request request = new Request(peer).neverAnswered();
      request.account = account;
      loginLater(request);
    }
  }

  /** Whether a right credential is let in at once, by both kinds of gate. */
  static boolean serves(String peer) {
    return Boolean.TRUE.equals(loginLater(new Request(peer).right()).getNow(null))
        && Boolean.TRUE.equals(login(new Request(peer).right()));
  }
}
