package dev.weir.limit.lockout;

import org.jspecify.annotations.Nullable;

/** A credential that was wrong, or whose client left before the verdict. */
final class Failure {
  /** The hash of the exact name. */
  final long account;

  final long fingerprint;
  long at;

  /** What it cost its caller, who gets that back by signing in to the account. */
  short strikes;

  boolean abandoned;

  /** Null until it is sent again. */
  @Nullable Window repeats;

  @Nullable Failure older;

  Failure(long account, long fingerprint, long at) {
    this.account = account;
    this.fingerprint = fingerprint;
    this.at = at;
  }

  /** How long it is remembered. */
  long lifetime() {
    return abandoned ? Rules.DAY : Rules.WEEK;
  }
}
