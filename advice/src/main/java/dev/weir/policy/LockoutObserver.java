package dev.weir.policy;

import dev.weir.limit.Counter;
import dev.weir.limit.lockout.Login;
import dev.weir.limit.lockout.Verdict;
import dev.weir.limit.lockout.Wait;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Logs and counts what happens in one scope of a lockout. It decides nothing. */
final class LockoutObserver {
  // The rules that are no counter. The first is that of an attempt that got no permit.
  static final String BUSY = "busy";
  static final String LONG_NAME = "long-name";
  static final String BLOCKED = "blocked";

  /** A count for each of a fixed set of words. */
  private static final class ByWord {
    private final Map<String, LongAdder> counts = new LinkedHashMap<>();

    ByWord(Stream<String> words) {
      words.forEach(word -> counts.put(word, new LongAdder()));
    }

    void increment(String word) {
      Objects.requireNonNull(counts.get(word)).increment();
    }

    Map<String, Long> sums() {
      Map<String, Long> sums = new LinkedHashMap<>();
      counts.forEach((word, count) -> sums.put(word, count.sum()));
      return sums;
    }
  }

  final RecentLogins recent = new RecentLogins();
  private final LockoutLimit limit;
  private final Warnings log;
  private final LongAdder suspectLogins = new LongAdder();
  private final LongAdder waited = new LongAdder();
  private final LongAdder wouldWait = new LongAdder();
  private final ByWord refused = new ByWord(rules());
  private final ByWord wouldRefuse = new ByWord(rules());

  // The lockout itself counts the successes of lone checks.
  private final ByWord familiarVerdicts =
      new ByWord(Stream.of(Verdict.values()).map(Verdict::word));
  private final ByWord strangersVerdicts =
      new ByWord(Stream.of(Verdict.values()).map(Verdict::word));

  LockoutObserver(LockoutLimit limit, Warnings log) {
    this.limit = limit;
    this.log = log;
  }

  private static Stream<String> rules() {
    return Stream.concat(
        Counter.REFUSING.stream().map(Counter::word), Stream.of(BUSY, LONG_NAME, BLOCKED));
  }

  void queued(boolean enforcing) {
    (enforcing ? waited : wouldWait).increment();
  }

  void refused(Login login, String rule, boolean enforcing) {
    (enforcing ? refused : wouldRefuse).increment(rule);
    if (login.foldedAccount() != Login.NO_ACCOUNT) {
      // Unlike Instant.now, this is no native call.
      Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
      RecentLogins.Refused latest = new RecentLogins.Refused(rule, login.caller().id(), now);
      recent.add(login.foldedAccount(), limit.lockout.hasSignedIn(login), latest);
    }
  }

  void verdict(Verdict verdict, boolean familiar) {
    (familiar ? familiarVerdicts : strangersVerdicts).increment(verdict.word());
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
        refused.sums(),
        wouldRefuse.sums(),
        waited.sum(),
        wouldWait.sum(),
        limit.lockout.familiarAccounts(),
        limit.lockout.waitingAccounts(),
        verdictsByWord(true),
        verdictsByWord(false),
        suspectLogins.sum());
  }

  private Map<String, Long> verdictsByWord(boolean familiar) {
    Map<String, Long> sums = (familiar ? familiarVerdicts : strangersVerdicts).sums();
    sums.merge(Verdict.RIGHT.word(), limit.lockout.loneSuccesses(familiar), Long::sum);
    return sums;
  }
}
