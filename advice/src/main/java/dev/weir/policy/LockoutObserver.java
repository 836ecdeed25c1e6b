package dev.weir.policy;

import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Logs and counts what happens in one scope of a lockout. It decides nothing. */
final class LockoutObserver {
  final RecentLogins recent = new RecentLogins();
  private final LockoutLimit limit;
  private final Warnings log;
  private final LongAdder suspectLogins = new LongAdder();
  private final LockoutMeter enforced = new LockoutMeter();
  private final LockoutMeter predicted = new LockoutMeter();

  /** The verdicts on strangers, and then those at familiar places, but for those of lone checks. */
  private final LongAdder[] verdicts =
      Stream.generate(LongAdder::new).limit(6).toArray(LongAdder[]::new);

  LockoutObserver(LockoutLimit limit, Warnings log) {
    this.limit = limit;
    this.log = log;
  }

  void queued(boolean enforcing) {
    (enforcing ? enforced : predicted).waits.increment();
  }

  void refused(Login login, String rule, boolean enforcing) {
    (enforcing ? enforced : predicted).refusal(rule);
    if (login.foldedAccount() != Login.NO_ACCOUNT) {
      RecentLogins.Refused refused =
          new RecentLogins.Refused(rule, login.caller().id(), Instant.now());
      recent.add(login.foldedAccount(), limit.lockout.hasSignedIn(login), refused);
    }
  }

  void verdict(Verdict verdict, boolean familiar) {
    verdictsOf(verdict, familiar).increment();
  }

  void waitStarted(Wait wait) {
    limit.meter.lockouts.increment();
    log.warn("{}", new LockoutNotice(limit.name(), limit.scope(), limit.enforces(), wait));
  }

  void suspectLogin(Login login) {
    String account = String.valueOf(login.shownName(false));
    SuspectLogin suspect =
        new SuspectLogin(limit.name(), limit.scope(), account, login.caller().id(), Instant.now());
    suspectLogins.increment();
    limit.watchlist.add(suspect);
    log.warn("{}", suspect);
  }

  LockoutFigures figures() {
    return new LockoutFigures(
        enforced.refusalsByRule(),
        predicted.refusalsByRule(),
        enforced.waits.sum(),
        predicted.waits.sum(),
        limit.lockout.familiarAccounts(),
        limit.lockout.waitingAccounts(),
        verdictsByWord(true),
        verdictsByWord(false),
        suspectLogins.sum());
  }

  private Map<String, Long> verdictsByWord(boolean familiar) {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (Verdict verdict : Verdict.values()) {
      long alone = verdict == Verdict.RIGHT ? limit.lockout.loneSuccesses(familiar) : 0;
      counts.put(
          verdict.name().toLowerCase(Locale.ROOT), alone + verdictsOf(verdict, familiar).sum());
    }
    return counts;
  }

  @SuppressWarnings("EnumOrdinal") // The index is never stored or sent.
  private LongAdder verdictsOf(Verdict verdict, boolean familiar) {
    return verdicts[verdict.ordinal() + (familiar ? verdicts.length / 2 : 0)];
  }
}
