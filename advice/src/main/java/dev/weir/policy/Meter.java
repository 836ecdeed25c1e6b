package dev.weir.policy;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Counts a limit's decisions, and logs its refusals as a summary, never a line a request. */
final class Meter {
  /** The first refusal is reported at once; a flood then costs a line a minute. */
  private static final long SUMMARY_NANOS = TimeUnit.MINUTES.toNanos(1);

  final LongAdder admitted = new LongAdder();
  final LongAdder refused = new LongAdder();
  final LongAdder wouldRefuse = new LongAdder();
  final LongAdder lockouts = new LongAdder();

  private final String subject;
  private final String action;
  private final Warnings log;
  private long reportedRefused;
  private long reportedWouldRefuse;
  private long lastSummary;

  /**
   * @param subject what a line starts with
   * @param action "refuse" or "defer"
   */
  Meter(String subject, String action, Warnings log) {
    this.subject = subject;
    this.action = action;
    this.log = log;
  }

  /** Counts a decision, and returns the wait that is to be enforced. */
  long record(long wait, boolean enforcing) {
    if (wait == 0) {
      admitted.increment();
      return 0;
    }
    (enforcing ? refused : wouldRefuse).increment();
    return enforcing ? wait : 0;
  }

  synchronized void summarizeIfDue(long now) {
    boolean first = reportedRefused == 0 && reportedWouldRefuse == 0;
    if ((first || now - lastSummary >= SUMMARY_NANOS) && summarize()) {
      lastSummary = now;
    }
  }

  /** Logs what has not been reported yet, and tells whether there was any. */
  synchronized boolean summarize() {
    long newlyRefused = refused.sum() - reportedRefused;
    long newlyWouldRefuse = wouldRefuse.sum() - reportedWouldRefuse;
    reportedRefused += newlyRefused;
    reportedWouldRefuse += newlyWouldRefuse;
    report(action.equals("defer") ? "deferred" : "refused", newlyRefused);
    report("would " + action, newlyWouldRefuse);
    return newlyRefused + newlyWouldRefuse > 0;
  }

  private void report(String what, long calls) {
    if (calls > 0) {
      log.warn("{}: {} {} {}", subject, what, calls, calls == 1 ? "call" : "calls");
    }
  }
}
