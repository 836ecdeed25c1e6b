package dev.weir.e2e.flood.host;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Woven methods that outlive every application, and that applications call. A refusal is null. */
public final class Container {
  private Container() {}

  public static void serve(Request request, Runnable handler) {
    handler.run();
  }

  /** Its binding takes the address from the request that {@link #serve} remembers. */
  public static Boolean check(BooleanSupplier realm) {
    return realm.getAsBoolean();
  }

  public static CompletableFuture<Boolean> checkLater(Request request) {
    return request.outcome;
  }

  public static void beginLogin(Request request) {}

  public static void openSession(Object translator) {}

  public static void restart(Runnable application) {
    application.run();
  }

  /** Answers zero, unless it is refused: then it answers which edition of the config refused it. */
  static int edition() {
    return 0;
  }

  /** One call stays in here, through every edit of its binding. */
  static Boolean slowCheck(Request request) {
    return request.outcome.join();
  }
}
