package dev.weir.agent.status;

import static dev.weir.agent.status.Wording.counted;
import static dev.weir.agent.status.Wording.span;

import dev.weir.caller.CallerId;
import dev.weir.config.Mode;
import dev.weir.config.Printable;
import dev.weir.limit.Counter;
import dev.weir.limit.Standing;
import dev.weir.limit.Wait;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RefusedKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells a help desk why one user is refused, and what would end it. It changes no count. */
public final class Explanation {
  private final CallerId caller;
  private final @Nullable String account;
  private final List<String> lines = new ArrayList<>();

  public Explanation(CallerId caller, @Nullable String account) {
    this.caller = caller;
    this.account = account;
  }

  /**
   * The explanation, a limit at a time.
   *
   * @param warnings any of them may mean that Weir sees another address than the user does
   */
  public String render(Limits limits, List<String> warnings) {
    limits.all(LockoutLimit.class).forEach(this::lockout);
    limits.all(KeyedLimit.class).forEach(this::refusedKeys);
    if (lines.isEmpty()) {
      lines.add("No limit has refused this caller lately.");
    }
    warnings.forEach(warning -> lines.add("Warning: " + warning));
    return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
  }

  private void lockout(LockoutLimit limit) {
    String name = Status.nameOf(limit.name(), limit.scope());
    if (!limit.isOn() || limit.isLifted(caller)) {
      lines.add(name + ": not refused: " + (limit.isOn() ? "in allow." : "the limit is off."));
      return;
    }
    Standing standing = limit.explain(caller, account);
    lines.add(name + ": " + verdict(standing, limit.mode()));
    standing.waits().forEach(this::explain);
    if (!standing.familiar()) {
      // An address does not say which proxy its requests come through.
      limit.waits().stream().filter(lock -> lock.counter() == Counter.PROXY).forEach(this::explain);
    }
    if (account != null && standing.familiar()) {
      lines.add("  The account has signed in from this network, so no other wait reaches it here.");
    } else if (account != null) {
      lines.add("  No recent sign-in of the account from this network is known.");
      if (standing.waits().isEmpty() && isUnderAttack(limit, account)) {
        lines.add(
            "  The account is being guessed at, which may have refused an earlier try from here."
                + " Try again, or: weir unlock --account NAME");
      }
    }
  }

  /** A refusal moves an address to the account's other counter, which may not be waiting. */
  private static boolean isUnderAttack(LockoutLimit limit, String account) {
    return limit.waits().stream()
        .anyMatch(
            lock -> lock.counter().isAccount() && account.strip().equalsIgnoreCase(lock.account()));
  }

  private String verdict(Standing standing, Mode mode) {
    long waitMs =
        standing.waits().stream()
            .filter(lock -> lock.counter() != Counter.REPEAT)
            .mapToLong(Locks::remainingMs)
            .max()
            .orElse(0);
    if (waitMs > 0) {
      return (mode == Mode.ENFORCE ? "refused for " : "in shadow mode, but would be refused for ")
          + span(waitMs)
          + ".";
    }
    return account == null
        ? "this address is not locked out. Give --account to check an account too."
        : "not locked out; up to " + counted(standing.left(), "failure") + " before a wait.";
  }

  private void explain(Wait lock) {
    Counter rule = lock.counter();
    lines.add(
        (rule == Counter.PROXY ? "  If it comes through " : "  ")
            + Wording.subject(lock)
            + (" (" + rule.word() + ", " + span(Locks.remainingMs(lock)) + "): ")
            + (Wording.reason(rule) + "."));
    String subject = rule == Counter.PROXY ? lock.callerName() : caller.toString();
    lines.add("  To end it: weir unlock " + (Locks.isOfAccount(lock) ? "--account NAME" : subject));
  }

  private void refusedKeys(KeyedLimit limit) {
    String verb = limit.mode() == Mode.ENFORCE ? ": has refused " : ": would have refused ";
    for (RefusedKey key : limit.refusedMost()) {
      if (hasPart(key, "address", caller)
          || hasPart(key, "address", caller.family())
          || hasPart(key, "user", account)) {
        lines.add(
            limit.name() + verb + counted(key.refusals(), "call") + " of " + key.name() + ".");
        lines.add("  To end it: weir unlock " + key.id());
      }
    }
  }

  private static boolean hasPart(RefusedKey key, String part, @Nullable Object value) {
    return value != null && (" " + key.name() + " ").contains(" " + part + "=" + value + " ");
  }
}
