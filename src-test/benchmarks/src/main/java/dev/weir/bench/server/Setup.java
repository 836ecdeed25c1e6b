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
  BUCKET4J_STARTER,
  /** Weir, with a quota for each user that has plans and a cost. */
  WEIR_QUOTA,
  /** The starter, with the same quota. */
  BUCKET4J_QUOTA;

  /** Where a response says how much of a budget is left. */
  public String remainingHeader() {
    return this == BUCKET4J_STARTER || this == BUCKET4J_QUOTA
        ? "X-Rate-Limit-Remaining"
        : "X-RateLimit-Remaining";
  }
}
