package dev.weir.agent.status;

import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** How the status and an explanation put things for a person. */
final class Wording {
  private Wording() {}

  /** Whom a wait is for. */
  static String subject(Wait lock) {
    if (lock.account() == null || lock.counter() == Counter.PASSWORD) {
      return lock.callerName();
    }
    if (lock.counter().isAccount()) {
      return lock.account();
    }
    return Locks.isOfAccount(lock) || lock.counter() == Counter.REPEAT
        ? lock.account() + " from " + lock.callerName()
        : lock.callerName();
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
    return span(Math.max(0, System.currentTimeMillis() - time.toEpochMilli()));
  }

  /** The two largest units, rounded up to a second. */
  static String span(long millis) {
    Duration time = Duration.ofSeconds((millis + 999) / 1000);
    if (time.toDays() > 0) {
      return time.toDays() + "d " + time.toHoursPart() + "h";
    }
    if (time.toHours() > 0) {
      return time.toHours() + "h " + time.toMinutesPart() + "m";
    }
    return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
  }
}
