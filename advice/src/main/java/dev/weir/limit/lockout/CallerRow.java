package dev.weir.limit.lockout;

import dev.weir.limit.Counter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The row of an address, a browser origin, an IPv6 /64 or /48, or all that one proxy forwards. */
final class CallerRow extends SourceRow {
  /** The burst rule's failures. */
  @Nullable Window window;

  boolean suspect;
  long suspectSince;

  CallerRow(RowTable<CallerRow> table) {
    super(table);
  }

  Window window() {
    window = Objects.requireNonNullElseGet(window, Window::new);
    return window;
  }

  boolean isInCredit() {
    // It is also called without the lock, so it reads the field once.
    Strikes current = strikes;
    return current != null && current.isCredit();
  }

  /** An address in credit is an office's or a carrier's, whose users mistype all day. */
  boolean isSuspect() {
    return suspect && !isInCredit();
  }

  /** How many failures it can have and still be in credit, though each were dear. */
  int failuresInCredit() {
    return strikes != null && strikes.isCredit()
        ? Math.max(0, strikes.size() - 1) / Rules.FIRST_FAILURE_STRIKES
        : 0;
  }

  /** Whether it has strikes against it, and has failed at two accounts or more. */
  boolean isTryingAccounts() {
    Failure first = findFailure(any -> any.strikes > 0);
    return strikes != null
        && !strikes.isEmpty()
        && !strikes.isCredit()
        && first != null
        && findFailure(any -> any.strikes > 0 && any.account != first.account) != null;
  }

  /** The strikes that signing in to this account takes back. */
  int owed(long account) {
    int owed = 0;
    for (Failure failure = newest; failure != null; failure = failure.older) {
      owed += failure.account == account ? failure.strikes : 0;
    }
    return owed;
  }

  @Override
  @Nullable Tally tally(Counter counter) {
    return counter.isWindow() ? window : strikes;
  }

  @Override
  int age(Rules rules, long now) {
    window = Tally.aged(window, rules.burst, now);
    suspect &= now - suspectSince < Rules.WEEK;
    weight = Window.weight(window);
    int rank = Math.max(ageFailures(rules.caller, rules, now), rankOf(window, rules.burst));
    return Math.max(rank, suspect ? LOWEST : EMPTY);
  }

  /** A burst uses up the strikes too, and their wait is no news unless it lasts longer. */
  @Override
  void forEachWait(Consumer<Wait> visitor) {
    Wait burst = Tally.waitOf(window);
    visitWait(window, visitor);
    super.forEachWait(
        wait -> {
          if (burst == null
              || burst.counter() != Counter.BURST
              || wait.counter() == Counter.REPEAT
              || wait.outlasts(burst)) {
            visitor.accept(wait);
          }
        });
  }

  @Override
  boolean forget(long upTo) {
    suspect &= upTo - suspectSince < 0;
    boolean endedWait = forget(window, upTo);
    return super.forget(upTo) || endedWait;
  }
}
