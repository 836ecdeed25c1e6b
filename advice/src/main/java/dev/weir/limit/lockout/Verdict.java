package dev.weir.limit.lockout;

/** What the host made of an attempt. */
public enum Verdict {
  WRONG,
  RIGHT,
  NEUTRAL
}
