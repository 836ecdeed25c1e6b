package dev.weir.demo;

/** What a credential turned out to be. */
enum Verdict {
  OK,
  MISMATCH,
  MISSING
}
