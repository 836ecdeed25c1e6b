package dev.weir.agent;

import dev.weir.agent.control.Reply;
import dev.weir.agent.control.Request;
import dev.weir.agent.status.Locks;
import dev.weir.agent.status.Status;
import dev.weir.agent.status.StatusJson;
import dev.weir.agent.status.StatusText;
import dev.weir.caller.CallerId;
import dev.weir.limit.Lock;
import dev.weir.policy.Limit;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;

/** Carries out what the command line asks of a running Weir. */
record Commands(Weir weir, Limits limits, Logger log) {
  Reply run(Request request) {
    return switch (request.verb()) {
      case STATUS -> Reply.done(new StatusText(false).render(status(request)));
      case STATUS_IN_COLOR -> Reply.done(new StatusText(true).render(status(request)));
      case STATUS_AS_JSON -> Reply.done(StatusJson.render(status(request)));
      case CHECK -> check();
      case UNLOCK -> unlock(request.subject());
      case UNLOCK_ALL -> unlockAll();
      case DETACH -> detach();
      case ATTACH -> new Reply(Reply.FAILED, "Weir already runs in that JVM.");
    };
  }

  private Status status(Request request) {
    return weir.status(Locks.longest(limits, Integer.parseInt(request.subject())));
  }

  private Reply check() {
    List<String> failures = weir.status(Locks.NOT_LISTED).failures();
    return failures.isEmpty()
        ? Reply.done("")
        : new Reply(Reply.FAILED, "not fully protected: " + String.join(" ", failures));
  }

  private Reply unlock(String name) {
    CallerId caller = CallerId.parse(name);
    if (caller == null) {
      return new Reply(
          Reply.USAGE,
          name.equals(Lock.OVERFLOW)
              ? "an overflow counter stands for many callers. Unlock one of them, or use --all."
              : '"' + name + "\" is no caller. Give an IP address, or a name as status prints it.");
    }
    List<String> freed = new ArrayList<>();
    for (Limit limit : limits.all()) {
      if (limit instanceof LockoutLimit lockout && lockout.unlock(caller)) {
        freed.add(Status.nameOf(limit.name(), limit.scope()));
      }
    }
    if (freed.isEmpty()) {
      log.info("cleared the failures of {} on command", caller);
      return new Reply(
          Reply.NOT_LOCKED, caller + " was not locked. Its failures, if any, are cleared.");
    }
    log.info("unlocked {} in {} on command", caller, String.join(", ", freed));
    return Reply.done("Unlocked " + caller + " in " + String.join(", ", freed) + ".");
  }

  private Reply unlockAll() {
    int locked = Locks.longest(limits, 0).total();
    limits.all().forEach(Limit::clear);
    log.info("cleared every count on command; lockouts ended: {}", locked);
    return Reply.done("Cleared every count. Lockouts ended: " + locked + ".");
  }

  private Reply detach() {
    weir.detach();
    return Reply.done("Detached. The classes are restored, and no limit applies any more.");
  }
}
