package dev.weir.policy;

import dev.weir.caller.CallerId;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest suspect logins of one scope, and each account's latest refusals, in fixed memory. */
public final class RecentLogins {
  private static final int MOST_SUSPECT_LOGINS = 1000;
  private static final int MOST_ACCOUNTS = 2048;
  private static final int MOST_REFUSALS = 8;

  /**
   * The latest time that one rule refused one caller.
   *
   * @param rule the word of a counter, or "busy"
   */
  public record Refused(String rule, CallerId caller, Instant time) {}

  private final Deque<SuspectLogin> suspectLogins = new ArrayDeque<>();
  private long suspectLoginCount;

  /** Accounts that have signed in are kept apart, so that junk names cannot push them out. */
  private final Map<Long, List<Refused>> ofKnown = new LinkedHashMap<>();

  private final Map<Long, List<Refused>> ofOthers = new LinkedHashMap<>();

  synchronized void add(SuspectLogin login) {
    suspectLoginCount++;
    suspectLogins.addFirst(login);
    if (suspectLogins.size() > MOST_SUSPECT_LOGINS) {
      suspectLogins.removeLast();
    }
  }

  /** Newest first. */
  public synchronized List<SuspectLogin> suspectLogins() {
    return List.copyOf(suspectLogins);
  }

  public synchronized long suspectLoginCount() {
    return suspectLoginCount;
  }

  synchronized void add(long account, boolean isKnown, Refused latest) {
    List<Refused> refusals = new ArrayList<>(refusalsOf(account));
    refusals.removeIf(it -> it.rule.equals(latest.rule) && it.caller.equals(latest.caller));
    refusals.add(0, latest);
    refusals.subList(Math.min(MOST_REFUSALS, refusals.size()), refusals.size()).clear();
    Map<Long, List<Refused>> byAccount = isKnown ? ofKnown : ofOthers;
    byAccount.remove(account);
    byAccount.put(account, refusals);
    if (byAccount.size() > MOST_ACCOUNTS) {
      byAccount.remove(byAccount.keySet().iterator().next());
    }
  }

  /** Newest first. */
  synchronized List<Refused> refusalsOf(long account) {
    return ofKnown.getOrDefault(account, ofOthers.getOrDefault(account, List.of()));
  }
}
