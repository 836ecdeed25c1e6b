package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/** The time for which a key is refused. Only a waiting key's entry knows whose it is. */
final class Wait {
  /** Null for an overflow counter, which many callers share. */
  final @Nullable CallerId caller;

  final long account;
  final long since;
  final long nanos;

  /** The account's name, once an attempt has shown it. Another replica sends only its label. */
  volatile @Nullable String name;

  Wait(@Nullable CallerId caller, long account, long since, long nanos) {
    this.caller = caller;
    this.account = account;
    this.since = since;
    this.nanos = nanos;
  }

  long remaining(long now) {
    // Another thread may have started it just after this one read the clock.
    return Math.max(0, nanos - Math.max(0, now - since));
  }

  Lock describe(Counter counter, long now) {
    return new Lock(counter, caller, name, remaining(now));
  }
}
