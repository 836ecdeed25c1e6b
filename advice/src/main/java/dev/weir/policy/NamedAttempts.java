package dev.weir.policy;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Lets a report find its attempt through an object of the host's, for as long as that object lives.
 * The object may be a request, a connection that carries several attempts at once, or one from a
 * pool that serves one client after another.
 */
final class NamedAttempts {
  /** Attempts that no report ever ends must not pile up on a lasting connection. */
  private static final int MAX_PER_OBJECT = 256;

  private final WeakIdentityMap<Deque<Attempt>> byObject = new WeakIdentityMap<>();

  void add(Object identity, Attempt attempt) {
    Deque<Attempt> attempts = byObject.putIfAbsent(identity, new ArrayDeque<>(1));
    synchronized (attempts) {
      attempts.removeIf(
          earlier -> earlier == attempt || !earlier.isOpen() || !earlier.hasCallerOf(attempt));
      if (attempts.size() == MAX_PER_OBJECT) {
        attempts.removeFirst();
      }
      for (Attempt earlier : attempts) {
        // Their reports may come in any order, so a success must not clear either's failures.
        if (earlier.account != attempt.account) {
          attempts.forEach(Attempt::doubt);
          attempt.doubt();
          break;
        }
      }
      attempts.addLast(attempt);
    }
  }

  /** The oldest attempt that awaits its verdict, or else the last one. */
  @Nullable Attempt get(Object identity) {
    Deque<Attempt> attempts = byObject.get(identity);
    if (attempts == null) {
      return null;
    }
    synchronized (attempts) {
      while (attempts.size() > 1 && !attempts.getFirst().isOpen()) {
        attempts.removeFirst();
      }
      return attempts.peekFirst();
    }
  }

  void sweep() {
    byObject.sweep();
  }
}
