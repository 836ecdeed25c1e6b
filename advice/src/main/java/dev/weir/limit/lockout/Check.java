package dev.weir.limit.lockout;

import org.jspecify.annotations.Nullable;

/**
 * What one login holds while its host checks it. {@link Checks} gives that out and takes it back.
 */
final class Check {
  final Permit ownPermit = new Permit();

  /** The permit that it holds, if it shares one with identical logins. */
  @Nullable Permit sharedPermit;

  /** The key for which it is the lone check of a {@link StripeLock}, or zero. */
  long loneKey;

  /** The check that this one runs inside of. */
  @Nullable Check outer;

  Permit permit() {
    return sharedPermit != null ? sharedPermit : ownPermit;
  }
}
