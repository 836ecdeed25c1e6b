package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import dev.weir.limit.Counter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The row of a password that strangers have tried in vain. Its key is the fingerprint. */
final class PasswordRow extends Row {
  @Nullable Strikes strikes;

  PasswordRow(RowTable<PasswordRow> table) {
    super(table);
  }

  /** A fingerprint never leaves the process, not even as the name of a wait. */
  @Override
  CallerId id() {
    return CallerId.UNKNOWN;
  }

  @Override
  @Nullable Strikes tally(Counter counter) {
    return strikes;
  }

  @Override
  Strikes strikes(Counter counter) {
    strikes = Objects.requireNonNullElseGet(strikes, Strikes::new);
    return strikes;
  }

  @Override
  int age(Rules rules, long now) {
    strikes = Tally.aged(strikes, rules.account, now);
    return rankOf(strikes, rules.account);
  }

  @Override
  void forEachWait(Consumer<Wait> visitor) {
    visitWait(strikes, visitor);
  }

  @Override
  boolean forget(long upTo) {
    return forget(strikes, upTo);
  }
}
