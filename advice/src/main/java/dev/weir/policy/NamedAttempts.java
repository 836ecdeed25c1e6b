package dev.weir.policy;

import dev.weir.limit.Login;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Lets a report or a later gate find an attempt through an object of the host's, for as long as
 * that object lives. The object may be a request, a connection that carries several attempts at
 * once, or one from a pool that serves one client after another.
 */
final class NamedAttempts {
  /** Attempts that no report ever ends must not pile up on a lasting connection. */
  private static final int MAX_PER_OBJECT = 256;

  /** One object's attempts. */
  private static final class Named {
    final Deque<Attempt> unreported = new ArrayDeque<>(1);
    @Nullable Attempt last;
  }

  private final WeakIdentityMap<Named> byObject = new WeakIdentityMap<>();

  void add(Object identity, Attempt attempt) {
    Named named = byObject.putIfAbsent(identity, new Named());
    synchronized (named) {
      Deque<Attempt> attempts = named.unreported;
      attempts.removeIf(
          earlier -> earlier == attempt || !earlier.isOpen() || !earlier.hasCallerOf(attempt));
      if (attempts.size() == MAX_PER_OBJECT) {
        attempts.removeFirst();
      }
      // Their reports may come in any order, so a success must not clear either's failures.
      boolean differ = attempts.stream().anyMatch(earlier -> earlier.claimed != attempt.claimed);
      attempts.addLast(attempt);
      if (differ) {
        attempts.forEach(Attempt::doubt);
      }
      named.last = attempt;
    }
  }

  /** An open attempt at the very same credential, of which this one is a further step. */
  @Nullable Attempt findSame(Object identity, Login login) {
    Named named = byObject.get(identity);
    if (named == null || login.fingerprint() == Login.NO_FINGERPRINT) {
      return null;
    }
    synchronized (named) {
      for (Attempt attempt : named.unreported) {
        if (attempt.isOpen() && attempt.login.fingerprint() == login.fingerprint()) {
          return attempt;
        }
      }
      return null;
    }
  }

  /**
   * Hands out the oldest open attempt, of this account if there is one, to one report only.
   *
   * @param orLast whether to give the last attempt if none is open
   */
  @Nullable Attempt take(Object identity, long account, boolean orLast) {
    Named named = byObject.get(identity);
    if (named == null) {
      return null;
    }
    synchronized (named) {
      named.unreported.removeIf(attempt -> !attempt.isOpen());
      Attempt taken = named.unreported.peekFirst();
      for (Attempt attempt : named.unreported) {
        if (account != Login.NO_ACCOUNT && attempt.login.account() == account) {
          taken = attempt;
          break;
        }
      }
      named.unreported.remove(taken);
      return taken == null && orLast ? named.last : taken;
    }
  }

  void sweep() {
    byObject.sweep();
  }
}
