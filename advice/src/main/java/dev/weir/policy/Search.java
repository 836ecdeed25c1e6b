package dev.weir.policy;

import dev.weir.limit.lockout.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One password that a request checks at one stored hash after another. Not every failed check is a
 * guess, so its failures wait until the request answers or turns to another password:
 *
 * <ul>
 *   <li>If any hash has matched, as an API key's does, none of them counts.
 *   <li>If it is a new password, or the hashes look like one user's old passwords, each counts
 *       against its hash alone.
 *   <li>Otherwise each at an account that has signed in counts in full, or else the first does.
 * </ul>
 *
 * <p>Only its latest failure keeps a permit, which it lends to the next check. So a long search
 * waits for no permit of its own. {@link HashChecks} has its lock.
 */
final class Search {
  /** A password may be tried at a new hash and an old one, which is still a login. */
  private static final int SHORTEST_HISTORY = 3;

  /** Bounds the memory of a connection that never answers. */
  private static final int MOST_HASHES = 4096;

  final long password;

  /** The failure that still has a permit. */
  @Nullable Attempt holder;

  /** Whether it is being stored, or is compared with a password that the request has shown. */
  boolean isNewPassword;

  private final Map<Long, Attempt> failures = new LinkedHashMap<>();
  private @Nullable Refusal refusal;
  private int refused;
  private int known;
  private boolean isFound;
  private boolean isOver;

  Search(long password) {
    this.password = password;
  }

  boolean isOpen() {
    return !isOver && failures.size() < MOST_HASHES;
  }

  void refuse(Attempt attempt, Refusal why) {
    refusal = why;
    refused++;
    known += hasSignedIn(attempt) ? 1 : 0;
  }

  void add(Attempt attempt, Verdict verdict) {
    if (verdict == Verdict.RIGHT) {
      isFound = true;
      failures.values().forEach(failure -> end(failure, Verdict.NEUTRAL));
      failures.clear();
    }
    if (verdict != Verdict.WRONG || isFound || isOver) {
      end(attempt, verdict == Verdict.WRONG && isFound ? Verdict.NEUTRAL : verdict);
      return;
    }
    release();
    holder = attempt;
    Attempt earlier = failures.put(attempt.login.account(), attempt);
    if (earlier != null) {
      end(earlier, Verdict.NEUTRAL);
    } else if (hasSignedIn(attempt)) {
      known++;
    }
  }

  void release() {
    if (holder != null) {
      holder.release();
      holder = null;
    }
  }

  boolean hasFailed() {
    return !failures.isEmpty();
  }

  /**
   * Counts its failures, and returns the refusal that the response must show.
   *
   * @param isCutShort whether the client has gone, so that a match may have been yet to come
   */
  @Nullable Refusal settle(boolean isCutShort) {
    isOver = true;
    int tried = failures.size() + refused;
    boolean isSpared =
        isNewPassword
            || (isCutShort && tried > 1)
            || (hasFailed() && tried >= SHORTEST_HISTORY && 2 * known < tried);
    boolean needsOne = known == 0;
    for (Attempt failure : failures.values()) {
      if (isSpared || !(needsOne || hasSignedIn(failure))) {
        failure.login.spareCaller();
      }
      needsOne = false;
      end(failure, Verdict.WRONG);
    }
    return isFound || isSpared ? null : refusal;
  }

  private static boolean hasSignedIn(Attempt attempt) {
    return attempt.limit.lockout.hasSignedIn(attempt.login);
  }

  private static void end(Attempt attempt, Verdict verdict) {
    attempt.end(attempt.claimed(), verdict);
  }
}
