package dev.weir.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One limit, built in or the user's own. Its mode is its own, not yet combined with the file's. */
public sealed interface LimitConfig {
  String AUTH = "auth";
  String HOOKS = "hooks";
  String CONTROL_PLANE = "controlPlane";
  String ACP_SESSIONS = "acpSessions";
  String RESTART = "restart";
  Set<String> BUILT_IN = Set.of(AUTH, HOOKS, CONTROL_PLANE, ACP_SESSIONS, RESTART);

  String name();

  Mode mode();

  Traits traits();

  /** The HTTP requests that it covers without a binding. */
  default List<Route> routes() {
    return List.of();
  }

  /** Too many wrong attempts in a sliding window lock a caller out. */
  record Lockout(
      String name,
      Mode mode,
      Traits traits,
      int maxEntries,
      int maxAttempts,
      long windowMs,
      long lockoutMs,
      boolean exemptLoopback)
      implements LimitConfig {}

  /** A limit on calls, whatever their outcome, under a key that the user composes. */
  sealed interface Keyed extends LimitConfig {
    Per per();

    default QuotaConfig quota() {
      return QuotaConfig.NONE;
    }

    /** All values that it reads of a request, for its key, its plan and its cost. */
    default List<Value> reads() {
      List<Value> all = new ArrayList<>(per().values());
      Optional.ofNullable(quota().plan()).ifPresent(all::add);
      Optional.ofNullable(quota().cost()).map(Value::readBy).ifPresent(all::addAll);
      return all;
    }
  }

  /**
   * So many calls per key in a span of time.
   *
   * @param windowMs with a window of the calendar, more than that can last
   */
  record Budget(
      String name,
      Mode mode,
      Traits traits,
      int maxEntries,
      int maxCalls,
      long windowMs,
      Refill refill,
      Per per,
      List<Route> routes,
      QuotaConfig quota)
      implements Keyed {}

  /** How a budget's calls come back. */
  enum Refill {
    /** All at once, when the window that the first call opened ends. */
    WINDOW,
    /** One by one: a token bucket. */
    STEADY
  }

  /** So many calls per key at once. */
  record Concurrency(
      String name, Mode mode, Traits traits, int maxConcurrent, Per per, List<Route> routes)
      implements Keyed {}

  /** A pause between runs; requests inside it merge into one later run. */
  record Cooldown(String name, Mode mode, Traits traits, long cooldownMs) implements LimitConfig {}
}
