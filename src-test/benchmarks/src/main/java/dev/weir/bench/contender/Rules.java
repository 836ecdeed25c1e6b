package dev.weir.bench.contender;

import java.time.Duration;

/**
 * The numbers that every contender is given.
 *
 * @param cap the most callers to track
 * @param maxCalls what a budget admits in a window
 * @param perAddressOnly whether a budget's key is the address, without operation and device
 * @param plans how many the quota has, beside {@link #TRIAL_PLAN}
 */
public record Rules(int cap, int maxCalls, Duration window, boolean perAddressOnly, int plans) {
  /** Weir's default. */
  public static final int DEFAULT_CAP = 65_536;

  /** Those of Weir's {@code auth} limit. */
  public static final int MAX_ATTEMPTS = 10;

  /** As many as the threads of a trial, which may meet at one caller. */
  static final int MAX_CONCURRENT = 2;

  /** It has one call. */
  static final String TRIAL_PLAN = "trial";

  static final int OVERRIDES_PER_PLAN = 20;

  static final Duration FAILURE_WINDOW = Duration.ofMinutes(1);

  /** The most that Weir accepts. */
  private static final int PLENTY = 1_000_000_000;

  /** Sentinel tracks 4,000 keys for each second of the window, so this is nearest to the cap. */
  private static final Duration SHORT_WINDOW = Duration.ofSeconds(16);

  /** Budgets that no run can spend. */
  public static Rules generous(int cap) {
    return new Rules(cap, PLENTY, SHORT_WINDOW, false, 0);
  }

  /** Budgets of one call, in a window that outlasts any run. */
  public static Rules strict(int cap) {
    return new Rules(cap, 1, Duration.ofHours(1), false, 0);
  }

  public Rules perAddress(boolean only) {
    return new Rules(cap, maxCalls, window, only, plans);
  }

  public Rules withPlans(int count) {
    return new Rules(cap, maxCalls, window, perAddressOnly, count);
  }

  boolean canBeSpent() {
    return maxCalls < PLENTY;
  }
}
