package dev.weir.config;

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

  /** Too many wrong attempts in a sliding window lock a caller out. */
  record Lockout(
      String name,
      Mode mode,
      int maxEntries,
      int maxAttempts,
      long windowMs,
      long lockoutMs,
      boolean exemptLoopback)
      implements LimitConfig {}

  /** So many calls per key in a fixed window. */
  record Budget(
      String name, Mode mode, int maxEntries, int maxCalls, long windowMs, Set<KeyPart> per)
      implements LimitConfig {}

  /** A pause between runs; requests inside it merge into one later run. */
  record Cooldown(String name, Mode mode, long cooldownMs) implements LimitConfig {}
}
