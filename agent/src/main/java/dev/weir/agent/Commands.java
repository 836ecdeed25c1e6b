package dev.weir.agent;

import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.status.Explanation;
import dev.weir.agent.status.Locks;
import dev.weir.agent.status.Status;
import dev.weir.agent.status.StatusJson;
import dev.weir.agent.status.StatusText;
import dev.weir.agent.status.Watch;
import dev.weir.agent.status.Wording;
import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.Group;
import dev.weir.config.Printable;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.BudgetLimit;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.RefusedKey;
import dev.weir.policy.Watchlist;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Carries out what the command line asks of a running Weir. */
record Commands(
    Limits limits, Supplier<Status> status, Runnable writeState, Runnable detach, Logger log) {
  private static final String NO_COUNT =
      "Nothing is known of this key: no budget has a count for it. An account follows --account.";

  Reply run(Request request) {
    String subject = request.subject();
    String[] lines = subject.split("\n", 2);
    return switch (request.verb()) {
      case STATUS -> statusText(/* color= */ false, Integer.parseInt(subject));
      case STATUS_IN_COLOR -> statusText(/* color= */ true, Integer.parseInt(subject));
      case STATUS_AS_JSON ->
          Reply.done(StatusJson.render(status.get(), limits, Integer.parseInt(subject)));
      case CHECK -> check();
      case WHY -> why(lines[0], lines.length > 1 ? lines[1] : null);
      case UNLOCK -> unlock(subject);
      case UNLOCK_ACCOUNT -> unlockAccount(subject);
      case UNLOCK_ALL -> unlockAll(!subject.isEmpty());
      case FORGET -> forget(subject);
      case TRUST -> trust(CallerId.parse(lines[0]), lines[1]);
      case BLOCK -> block(lines[0], Long.parseLong(lines[1]));
      case DETACH -> {
        detach.run();
        yield Reply.done("Detached. The classes are restored, and no limit applies any more.");
      }
      case ATTACH -> new Reply(Reply.FAILED, "Weir already runs in that JVM.");
    };
  }

  private Reply statusText(boolean color, int listed) {
    return Reply.done(new StatusText(color, listed).render(status.get(), limits));
  }

  private Reply check() {
    String failure = status.get().failure();
    return failure == null ? Reply.done("") : new Reply(Reply.FAILED, failure);
  }

  private Reply why(String text, @Nullable String account) {
    CallerId caller = CallerId.parse(text);
    AddressRange range = rangeIn(text);
    if (caller != null || range != null || (account != null && text.isEmpty())) {
      return Reply.done(new Explanation(caller, range, account).render(limits));
    } else if (account != null) {
      return new Reply(Reply.USAGE, "that is no IP address. With --account, give one or none.");
    }
    String usage = String.join("\n", Explanation.ofKey(limits, text));
    return Reply.done(usage.isEmpty() ? NO_COUNT : usage);
  }

  /** Null unless the text is a range in CIDR form. */
  private static @Nullable AddressRange rangeIn(String text) {
    return text.contains("/") ? AddressRange.tryParse(text) : null;
  }

  private Reply trust(@Nullable CallerId caller, String account) {
    CallerId network = caller == null ? null : caller.group(Group.NETWORK);
    if (caller == null || network == null || AddressRange.of(network) == null) {
      return new Reply(Reply.USAGE, "--from takes one IP address.");
    }
    List<String> blocks = Watch.blockLines(limits, AddressRange.of(caller));
    if (!blocks.isEmpty() && !callers().allows(caller)) {
      return new Reply(Reply.FAILED, "a block wins over trust. " + String.join(" ", blocks));
    }
    boolean isKnown = false;
    boolean trusted = false;
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      isKnown |= limit.admin().hasAnyPlace(account);
      trusted |= limit.admin().trust(caller, account);
    }
    if (!trusted) {
      return new Reply(Reply.FAILED, "no guard is on, or it has no room for this name.");
    }
    limits.watchlist().noteTrust(network, account);
    writeState.run();
    log.info("trusted {} for account {} on command", network, account);
    String doubt =
        isKnown ? "" : "\nNo sign-in under exactly this name is known. Check its spelling.";
    return Reply.done(
        network
            + " is now familiar to account "
            + Printable.of(account)
            + ", typed exactly so."
            + doubt);
  }

  private Reply block(String text, long seconds) {
    AddressRange range;
    try {
      range = AddressRange.parse(text);
    } catch (IllegalArgumentException e) {
      return new Reply(Reply.USAGE, "that " + e.getMessage() + ".");
    }
    String objection = callers().objectionToBlocking(range);
    AddressRange allowed = callers().allowedIn(range);
    if (objection != null) {
      return new Reply(Reply.FAILED, objection);
    } else if (allowed != null && allowed.contains(range) && callers().allows(range.first())) {
      return new Reply(Reply.FAILED, "allow wins over a block. Take " + allowed + " out of it.");
    } else if (!limits.allWithWatchlist().contains(limits.watchlist())) {
      return new Reply(Reply.FAILED, "there is no lockout and no limited route to refuse it at.");
    } else if (!limits.watchlist().block(range, TimeUnit.SECONDS.toNanos(seconds))) {
      return new Reply(
          Reply.FAILED, Watchlist.CAPACITY + " ranges are blocked already. Use deny in the file.");
    }
    writeState.run();
    log.info("blocked {} for {} seconds on command", range, seconds);
    String exception = allowed == null ? "" : "\nBut allow wins for " + allowed + ".";
    return Reply.done(String.join("\n", Watch.blockLines(limits, range)) + exception);
  }

  private CallerResolver callers() {
    return Objects.requireNonNull(limits.callers());
  }

  /** The name is logged only if a wait shows it, which takes a sign-in. */
  private Reply unlockAccount(String name) {
    List<String> freed = new ArrayList<>();
    boolean shown = false;
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      shown |= limit.admin().waitsOf(name).stream().anyMatch(wait -> wait.account() != null);
      if (limit.admin().unlockAccount(name)) {
        freed.add(Status.nameOf(limit));
      }
    }
    return unlocked(shown ? "account " + Printable.of(name) : "the account", freed);
  }

  /** The name is logged only if it had a place, which takes a sign-in. */
  private Reply forget(String name) {
    int places =
        limits.all(LockoutLimit.class).stream().mapToInt(limit -> limit.admin().forget(name)).sum();
    if (places == 0) {
      return new Reply(Reply.NOT_FOUND, "the account has no familiar place. Check its spelling.");
    }
    // A crash must not give the attacker its places back.
    writeState.run();
    log.info("forgot the familiar places of account {} on command: {}", name, places);
    return Reply.done(
        "Forgot account " + Printable.of(name) + ". Familiar places ended: " + places + ".");
  }

  /** Text that is no caller may be an API key, so it is neither logged nor echoed. */
  private Reply unlock(String text) {
    CallerId caller =
        text.equals(Wording.UNREADABLE_NAME) ? Wording.UNREADABLE : CallerId.parse(text);
    AddressRange range = rangeIn(text);
    List<String> freed = new ArrayList<>();
    for (Limit limit : limits.all()) {
      if (unlock(limit, text, caller, range)) {
        freed.add(Status.nameOf(limit));
      }
    }
    AddressRange addresses = range != null ? range : AddressRange.of(caller);
    if (addresses != null && limits.watchlist().unblock(addresses)) {
      freed.add("the list of blocks");
      writeState.run();
    }
    Object subject = range != null ? range : caller;
    if (subject != null || !freed.isEmpty()) {
      Reply reply = unlocked(subject == null ? "the key" : subject.toString(), freed);
      List<String> lines = new ArrayList<>(List.of(reply.text()));
      lines.addAll(Watch.blockLines(limits, addresses));
      return new Reply(reply.code(), String.join(reply.code() == Reply.DONE ? "\n" : " ", lines));
    }
    return new Reply(
        Reply.USAGE,
        text.equals(Wait.OVERFLOW)
            ? "an overflow counter stands for many callers. Unlock one of them, or use --all."
            : "that is no caller, and no budget has a count for it. Give an IP address or a name as"
                + " status prints it, or use --account.");
  }

  private Reply unlocked(String subject, List<String> limitNames) {
    if (limitNames.isEmpty()) {
      log.info("cleared the failures of {} on command", subject);
      return new Reply(
          Reply.NOT_FOUND, subject + " was not locked. Its failures, if any, are cleared.");
    }
    log.info("unlocked {} in {} on command", subject, String.join(", ", limitNames));
    return Reply.done("Unlocked " + subject + " in " + String.join(", ", limitNames) + ".");
  }

  /** A budget keeps only hashes, so of a range it finds the keys that it has refused. */
  private static boolean unlock(
      Limit limit, String text, @Nullable CallerId caller, @Nullable AddressRange range) {
    if (limit instanceof LockoutLimit lockout) {
      return range != null
          ? lockout.admin().unlock(range)
          : caller != null && lockout.admin().unlock(caller);
    } else if (limit instanceof KeyedLimit keyed) {
      int freed = keyed.unlock(text);
      for (RefusedKey key : keyed.refusedMost()) {
        freed += range != null && key.isIn(range) ? keyed.unlock(key.id()) : 0;
      }
      return freed > 0;
    }
    return false;
  }

  /** A budget may be a customer's quota, which the end of an attack must not refill. */
  private Reply unlockAll(boolean withBudgets) {
    int locked = Locks.of(limits).total();
    limits.all().stream()
        .filter(limit -> withBudgets || !(limit instanceof BudgetLimit))
        .forEach(Limit::clear);
    boolean keptBudgets = !withBudgets && !limits.all(BudgetLimit.class).isEmpty();
    String counts = keptBudgets ? "every count but the budgets" : "every count";
    log.info("cleared {} on command; lockouts ended: {}", counts, locked);
    return Reply.done("Cleared " + counts + ". Lockouts ended: " + locked + ".");
  }
}
