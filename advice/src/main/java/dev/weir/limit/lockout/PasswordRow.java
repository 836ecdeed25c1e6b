package dev.weir.limit.lockout;

import dev.weir.caller.CallerId;
import java.util.Arrays;

/** The row of a password that strangers have tried in vain. Its key is the fingerprint. */
final class PasswordRow extends Row {
  private static final int[] NONE = {};

  /** Half of the hash of each account that has given it one of its latest strikes. */
  private int[] accounts = NONE;

  PasswordRow(RowTable<PasswordRow> table) {
    super(table);
  }

  boolean wasTriedAt(long account) {
    return Arrays.stream(accounts).anyMatch(known -> known == (int) account);
  }

  void noteTryAt(long account, int most) {
    int[] latest = new int[Math.min(most, accounts.length + 1)];
    System.arraycopy(accounts, 0, latest, 1, latest.length - 1);
    latest[0] = (int) account;
    accounts = latest;
  }

  /** A fingerprint never leaves the process, not even as the name of a wait. */
  @Override
  CallerId id() {
    return CallerId.UNKNOWN;
  }

  @Override
  int age(Rules rules, long now) {
    strikes = Tally.aged(strikes, rules.account, now);
    accounts = strikes == null ? NONE : accounts;
    weight = accounts.length / 2;
    return rankOf(strikes, rules.account);
  }
}
