package dev.weir.limit;

import dev.weir.caller.CallerId;
import org.jspecify.annotations.Nullable;

/** What one counter counts an attempt under. Mutable, so that a thread can reuse it. */
final class Key {
  /** Odd, so that one caller has another hash in each counter. */
  private static final long COUNTER_SPREAD = 0x9e37_79b9_7f4a_7c15L;

  final Counter counter;

  /** Null for a key that came from another replica or from the operator. */
  private final @Nullable Login login;

  /** For such a key, the text of its browser origin. */
  private @Nullable String origin;

  long high;
  long low;

  /** The label of the account, if the counter is per caller and account; otherwise zero. */
  long account;

  long hash;

  /** Whether it concerns an account that has signed in, as junk names never have. */
  boolean hasSignedIn;

  /** What its counter had left when the attempt looked. */
  int left;

  int ticket = Permits.NONE;

  Key(Counter counter, @Nullable Login login) {
    this.counter = counter;
    this.login = login;
  }

  Key set(long high, long low, long account, Digest digest) {
    long ofCaller = digest.of(high, low);
    return set(high, low, account, account == 0 ? ofCaller : digest.of(ofCaller, account));
  }

  Key set(long high, long low, long account, long digest) {
    this.high = high;
    this.low = low;
    this.account = account;
    hash = digest + counter.index() * COUNTER_SPREAD;
    hasSignedIn = false;
    return this;
  }

  static Key of(Counter counter, CallerId caller, long account, Digest digest) {
    Key key = new Key(counter, null).set(caller.high(), caller.low(), account, digest);
    key.origin = caller.origin();
    return key;
  }

  CallerId caller() {
    return login != null && login.caller.high() == high && login.caller.low() == low
        ? login.caller.id()
        : new CallerId(high, low, origin);
  }

  /** The proxy that named its caller, if that may have been made up. */
  @Nullable CallerId proxy() {
    return login != null && counter.blamesCaller() && login.caller.countsWithProxy()
        ? new CallerId(login.caller.proxyHigh(), login.caller.proxyLow(), null)
        : null;
  }

  /** People type passwords into the name field, so a name that has never signed in is not shown. */
  @Nullable String shownName() {
    return hasSignedIn && login != null ? login.shownName(counter.isAccount()) : null;
  }
}
