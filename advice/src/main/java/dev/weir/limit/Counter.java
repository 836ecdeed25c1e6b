package dev.weir.limit;

import java.util.Locale;

/** What a lockout counts. Each counter has a {@link Rule}, and a {@link Table} of its own. */
public enum Counter {
  /** One address's or origin's failures in the window. */
  BURST,
  /** The same for an IPv6 /64, or for all browser origins. */
  FAMILY,
  /** The same for all callers that a proxy names, if it may be lying. */
  PROXY,
  /** One wrong credential for one account from one caller. */
  REPEAT,
  /** The strikes of an IPv4 address or an IPv6 /64. */
  CALLER,
  /** The strikes of an IPv6 /48. */
  SITE,
  /** An account's strikes from strangers who have not failed lately. */
  ACCOUNT_NEW,
  /** An account's strikes from strangers who have. */
  ACCOUNT_SUSPECT,
  /** An account's strikes from one of its familiar places. */
  PLACE,
  /** Marks a caller that has failed as a stranger, or that an account's counter has refused. */
  SUSPECT,
  /** A caller's failures at one account, which signing in to it takes back. */
  OWED,
  /** The day on which a caller last earned credit by signing in to one account. */
  CREDITED,
  /** Has one permit, so that a caller's guesses after its first at one account are a suspect's. */
  FIRST_TRY,
  /** The fingerprint of a caller's first attempt at one account that ended with no verdict. */
  ABANDONED,
  /** A caller's attempts in the window that ended with no verdict, and did not count as wrong. */
  HANG_UPS,
  /** A day's failures at a familiar place. Once they run out, a right login does not clear it. */
  PLACE_TOTAL;

  static final Counter[] ALL = values();

  /** Its place in {@link #ALL}. */
  @SuppressWarnings("EnumOrdinal") // Never stored or sent.
  int index() {
    return ordinal();
  }

  /** Whether it can make an attempt wait. The others only remember something. */
  public boolean refuses() {
    return compareTo(PLACE) <= 0;
  }

  /** Whether a wait is the caller's own doing, so that a firewall may ban it. */
  public boolean blamesCaller() {
    return this == BURST || this == FAMILY || this == CALLER || this == SITE;
  }

  public boolean isAccount() {
    return this == ACCOUNT_NEW || this == ACCOUNT_SUSPECT;
  }

  /** Whether other replicas hear of it. What is made of fingerprints never leaves the process. */
  boolean isReplicated() {
    return this != REPEAT && compareTo(OWED) <= 0;
  }

  /** As logs, metrics and the status print it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
