package dev.weir.limit;

/** What the host made of an attempt. */
public enum Verdict {
  WRONG,
  RIGHT,
  NEUTRAL
}
