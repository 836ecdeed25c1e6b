package dev.weir.limit;

import java.util.List;
import java.util.Locale;

/** What a lockout counts. Operators see these names, and a cluster stores them. */
public enum Counter {
  /** One address's or origin's failures in the window. */
  BURST(0),
  /** The same for an IPv6 /64, or for all browser origins. */
  FAMILY(0),
  /** The same for all callers that a proxy names, if it may be lying. */
  PROXY(0),
  /** One wrong credential for one account, from one caller or familiar place. */
  REPEAT(0),
  /** The strikes of an IPv4 address or an IPv6 /64. */
  CALLER(1),
  /** The strikes of an IPv4 /24 or an IPv6 /48. */
  SITE(1),
  /** An account's strikes from strangers who have not failed lately. */
  ACCOUNT_NEW(0),
  /** An account's strikes from strangers who have. */
  ACCOUNT_SUSPECT(1),
  /** An account's strikes from one of its familiar places. */
  PLACE(0),
  /** An account's wrong one-time codes, from everywhere. */
  CODE(2),
  /** One password's strikes from strangers, at all accounts that have a familiar place. */
  PASSWORD(0),
  /** Marks a caller that has failed as a stranger, or that an account's counter has refused. */
  SUSPECT(2),
  /** A caller's failures at one account, which signing in to it takes back. */
  OWED(0);

  /** Those that can make a login wait. */
  public static final List<Counter> REFUSING = List.of(values()).subList(0, values().length - 2);

  /** Tells it from the other counters of its row, which has checks under way for each. */
  public final int slot;

  private final String word = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Counter(int slot) {
    this.slot = slot;
  }

  /** Whether a wait is the caller's own doing, so that a firewall may ban it. */
  public boolean blamesCaller() {
    return this == BURST || this == FAMILY || this == CALLER || this == SITE;
  }

  public boolean isAccount() {
    return this == ACCOUNT_NEW || this == ACCOUNT_SUSPECT || this == CODE;
  }

  /** Whether it counts in a window of failures, and not in strikes. */
  public boolean isWindow() {
    return compareTo(REPEAT) <= 0;
  }

  /** As logs, metrics and the status print it. */
  public String word() {
    return word;
  }
}
