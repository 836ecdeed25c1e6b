package dev.weir.agent;

import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.status.Explanation;
import dev.weir.agent.status.Locks;
import dev.weir.agent.status.Status;
import dev.weir.agent.status.StatusJson;
import dev.weir.agent.status.StatusText;
import dev.weir.agent.status.UsageText;
import dev.weir.caller.CallerId;
import dev.weir.config.Printable;
import dev.weir.limit.lockout.Wait;
import dev.weir.policy.KeyedLimit;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/** Carries out what the command line asks of a running Weir. */
record Commands(Weir weir, Protection protection, Limits limits, Logger log) {
  Reply run(Request request) {
    return switch (request.verb()) {
      case STATUS -> Reply.done(new StatusText(false).render(status(request)));
      case STATUS_IN_COLOR -> Reply.done(new StatusText(true).render(status(request)));
      case STATUS_AS_JSON -> Reply.done(StatusJson.render(status(request)));
      case CHECK -> check();
      case WHY -> why(request.subject().split("\n", 2));
      case UNLOCK -> unlock(request.subject());
      case UNLOCK_ACCOUNT -> unlockAccount(request.subject());
      case UNLOCK_ALL -> unlockAll();
      case FORGET -> forget(request.subject());
      case DETACH -> detach();
      case ATTACH -> new Reply(Reply.FAILED, "Weir already runs in that JVM.");
    };
  }

  private Status status(Request request) {
    return weir.status(Locks.of(limits, Integer.parseInt(request.subject())));
  }

  private Reply check() {
    String failure = weir.status(Locks.NOT_LISTED).failure();
    return failure == null ? Reply.done("") : new Reply(Reply.FAILED, failure);
  }

  private Reply why(String[] addressAndAccount) {
    CallerId caller = CallerId.parse(addressAndAccount[0]);
    String account = addressAndAccount.length > 1 ? addressAndAccount[1] : null;
    if (caller == null && (account == null || !addressAndAccount[0].isEmpty())) {
      List<String> usage = UsageText.lines(limits, addressAndAccount[0]);
      return usage.isEmpty() || account != null
          ? new Reply(
              Reply.USAGE,
              "that is no IP address, and no budget has a count for it. An account follows --account.")
          : Reply.done(usage.stream().map(Printable::of).collect(Collectors.joining("\n")));
    }
    return Reply.done(new Explanation(caller, account).render(limits, weir.callerWarnings()));
  }

  /** The name is logged only if a wait shows it, which takes a sign-in. */
  private Reply unlockAccount(String name) {
    List<String> freed = new ArrayList<>();
    boolean shown = false;
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      shown |= limit.admin().waitsOf(name).stream().anyMatch(wait -> wait.account() != null);
      if (limit.admin().unlockAccount(name)) {
        freed.add(Status.nameOf(limit.name(), limit.scope()));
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
    protection.writeState();
    log.info("forgot the familiar places of account {} on command: {}", name, places);
    return Reply.done(
        "Forgot account " + Printable.of(name) + ". Familiar places ended: " + places + ".");
  }

  /** Text that is no caller may be an API key, so it is neither logged nor echoed. */
  private Reply unlock(String text) {
    CallerId caller = CallerId.parse(text);
    List<String> freed = new ArrayList<>();
    for (Limit limit : limits.all()) {
      if ((limit instanceof LockoutLimit lockout
              && caller != null
              && lockout.admin().unlock(caller))
          || (limit instanceof KeyedLimit keyed && keyed.unlock(text) > 0)) {
        freed.add(Status.nameOf(limit.name(), limit.scope()));
      }
    }
    if (caller != null || !freed.isEmpty()) {
      return unlocked(caller == null ? "the key" : caller.toString(), freed);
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

  private Reply unlockAll() {
    Locks locks = Locks.of(limits, 0);
    int locked = locks.callers().total() + locks.accounts().total();
    limits.all().forEach(Limit::clear);
    log.info("cleared every count on command; lockouts ended: {}", locked);
    return Reply.done("Cleared every count. Lockouts ended: " + locked + ".");
  }

  private Reply detach() {
    weir.detach();
    return Reply.done("Detached. The classes are restored, and no limit applies any more.");
  }
}
