package dev.weir.bench.server;

/** What limits an application. */
public enum Setup {
  NOTHING,
  /** Weir, with the application's logins bound by a file. */
  WEIR,
  /** Weir with no file, so that it looks for every preset's library. */
  WEIR_WITHOUT_FILE,
  /** Weir, with budgets on two routes. */
  WEIR_ROUTES,
  /** The Bucket4j Spring Boot starter, with the same two budgets. */
  BUCKET4J_STARTER
}
