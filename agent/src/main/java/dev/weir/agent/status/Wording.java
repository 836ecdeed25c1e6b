package dev.weir.agent.status;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** How the status and an explanation put things for a person. */
public final class Wording {
  /** The logins that Weir cannot read count as the codes of one account, which has this name. */
  public static final String UNREADABLE_NAME = "unreadable-logins";

  public static final CallerId UNREADABLE = CallerId.account(Login.UNREADABLE_ACCOUNT);

  private Wording() {}

  /** Whom a wait is for. */
  static String subject(Wait lock) {
    if (lock.account() == null || lock.counter() == Counter.PASSWORD) {
      return UNREADABLE.equals(lock.caller()) ? UNREADABLE_NAME : lock.callerName();
    }
    if (lock.counter().isAccount()) {
      return lock.account();
    }
    return Locks.isOfAccount(lock) || lock.counter() == Counter.REPEAT
        ? lock.account() + " from " + lock.callerName()
        : lock.callerName();
  }

  static String reason(Wait lock) {
    return UNREADABLE.equals(lock.caller())
        ? "too many failed logins that Weir could not read; only such logins are refused"
        : reason(lock.counter());
  }

  static String reason(Counter counter) {
    return switch (counter) {
      case BURST -> "too many failures in a short time";
      case FAMILY -> "too many failures by its members in a short time";
      case PROXY -> "too many failures through this proxy; its clients are refused together";
      case REPEAT -> "keeps sending one wrong credential; only that one is refused";
      case CALLER, SITE -> "keeps failing";
      case ACCOUNT_NEW -> "being guessed at; its owner cannot sign in from a new place";
      case ACCOUNT_SUSPECT -> "being guessed at; addresses that have failed lately are refused";
      case PLACE -> "too many failures on a network or browser that its owner uses";
      case CODE -> "too many wrong one-time codes; its owner cannot use one either";
      case PASSWORD ->
          "sprayed at many accounts; those who have it cannot sign in from a new place";
      default -> counter.word();
    };
  }

  static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String since(Instant time) {
    return span(Math.max(0, Duration.between(time, Instant.now()).toNanos()));
  }

  /** The two largest units, rounded up to a second. */
  static String span(long nanos) {
    Duration time = Duration.ofNanos(nanos).plusMillis(999);
    if (time.toDays() > 0) {
      return time.toDays() + "d " + time.toHoursPart() + "h";
    }
    if (time.toHours() > 0) {
      return time.toHours() + "h " + time.toMinutesPart() + "m";
    }
    return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
  }
}
