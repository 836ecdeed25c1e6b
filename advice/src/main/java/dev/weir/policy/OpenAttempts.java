package dev.weir.policy;

import dev.weir.limit.Clock;
import dev.weir.limit.lockout.Login;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The attempts that outlast their method. Each has a lease on its permit, since its verdict may
 * never come.
 *
 * <p>A report or a later gate can find one through an object of the host's, for as long as that
 * lives. The object may be a request, a connection that carries several attempts at once, or one
 * from a pool that serves one client after another.
 */
public final class OpenAttempts {
  /** A check that is slower than this has as good as failed. */
  private static final long SILENT_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** The host's check may go on after a cancellation, and then its verdict still holds a permit. */
  private static final long CANCELLED_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Bounds their memory, however fast a host takes calls that it never ends. */
  private static final int MOST_LEASES = 8192;

  /** Attempts that no report ever ends must not pile up on a lasting connection. */
  private static final int MOST_PER_OBJECT = 256;

  /** One object's attempts. */
  private static final class Named {
    final Deque<Attempt> unreported = new ArrayDeque<>(1);
    @Nullable Attempt last;
  }

  private final Clock clock;
  private final Map<Attempt, Long> deadlines = new LinkedHashMap<>();
  private final WeakIdentityMap<Named> byObject = new WeakIdentityMap<>();

  OpenAttempts(Clock clock) {
    this.clock = clock;
  }

  void lease(Attempt attempt) {
    Attempt oldest;
    synchronized (this) {
      long nanos = Math.min(SILENT_NANOS, Limit.nanos(attempt.limit.config.windowMs()));
      deadlines.putIfAbsent(attempt, clock.nanos() + nanos);
      // The attempts that one caller may have must not push out its own.
      if (deadlines.size() <= MOST_LEASES + attempt.limit.config.maxAttempts()) {
        return;
      }
      oldest = deadlines.keySet().iterator().next();
      deadlines.remove(oldest);
    }
    oldest.abandon(false);
  }

  synchronized void shorten(Attempt attempt) {
    long soon = clock.nanos() + CANCELLED_NANOS;
    deadlines.computeIfPresent(attempt, (same, end) -> soon - end < 0 ? soon : end);
  }

  synchronized void end(Attempt attempt) {
    deadlines.remove(attempt);
  }

  public synchronized boolean isEmpty() {
    return deadlines.isEmpty();
  }

  /** Whether a gate awaits its verdict on this caller's credential, wherever that is checked. */
  synchronized boolean hasGateFor(Attempt check) {
    return deadlines.keySet().stream()
        .filter(open -> open.origin() == Attempt.Origin.GATE && open.options.guessable())
        .filter(open -> open.hasCallerOf(check))
        .anyMatch(open -> !open.login.hasCredential() || open.login.hasCredentialOf(check.login));
  }

  void sweep() {
    long now = clock.nanos();
    List<Attempt> overdue = new ArrayList<>();
    synchronized (this) {
      deadlines.entrySet().removeIf(it -> now - it.getValue() >= 0 && overdue.add(it.getKey()));
    }
    for (Attempt attempt : overdue) {
      if (!attempt.abandon(true)) {
        synchronized (this) {
          deadlines.put(attempt, now + Limit.nanos(attempt.limit.config.windowMs()));
        }
      }
    }
    byObject.sweep();
  }

  public void name(Object identity, Attempt attempt) {
    Named named = byObject.putIfAbsent(identity, new Named());
    synchronized (named) {
      Deque<Attempt> attempts = named.unreported;
      attempts.removeIf(
          earlier -> earlier == attempt || !earlier.isOpen() || !earlier.hasCallerOf(attempt));
      if (attempts.size() == MOST_PER_OBJECT) {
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
  public @Nullable Attempt findSame(Object identity, Attempt later) {
    Named named = byObject.get(identity);
    if (named == null || later.login.fingerprint() == Login.NO_FINGERPRINT) {
      return null;
    }
    synchronized (named) {
      return named.unreported.stream()
          .filter(attempt -> attempt.isOpen() && attempt.hasCallerOf(later))
          .filter(attempt -> attempt.login.account() == later.login.account())
          .filter(attempt -> attempt.login.hasCredentialOf(later.login))
          .findFirst()
          .orElse(null);
    }
  }

  /**
   * Hands out the object's oldest open attempt, of this account if there is one, to one report.
   *
   * @param orLast whether an attempt that is over will do. Its object may have gone back to a pool.
   */
  public @Nullable Attempt take(Object identity, @Nullable Object account, boolean orLast) {
    Named named = byObject.get(identity);
    if (named == null) {
      return null;
    }
    synchronized (named) {
      named.unreported.removeIf(attempt -> !attempt.isOpen());
      Attempt taken =
          named.unreported.stream()
              .filter(
                  attempt -> account != null && attempt.login.account() == attempt.hashOf(account))
              .findFirst()
              .orElse(named.unreported.peekFirst());
      named.unreported.remove(taken);
      return taken == null && orLast ? named.last : taken;
    }
  }
}
