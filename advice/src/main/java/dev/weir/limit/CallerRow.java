package dev.weir.limit;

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
    int rank = ageBeside(window, rules.caller, rules, now);
    return Tally.isWaiting(window) ? WAITING : Math.max(rank, suspect ? LOWEST : EMPTY);
  }

  /** A burst uses up the strikes too, and their wait is no news unless it lasts longer. */
  @Override
  void forEachWait(Consumer<Wait> visitor) {
    Wait burst = window == null ? null : window.wait;
    visitWait(window, visitor);
    visitWait(
        strikes,
        wait -> {
          if (burst == null || burst.counter() != Counter.BURST || wait.outlasts(burst)) {
            visitor.accept(wait);
          }
        });
    forEachRepeatWait(visitor);
  }

  @Override
  boolean forget(long upTo) {
    suspect &= upTo - suspectSince < 0;
    boolean endedWait = forget(window, upTo);
    return super.forget(upTo) || endedWait;
  }
}
