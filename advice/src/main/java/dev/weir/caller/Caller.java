package dev.weir.caller;

import org.jspecify.annotations.Nullable;

/** The caller of one call. It is mutable, so that a thread can reuse one and allocate nothing. */
public final class Caller extends Bits {
  private @Nullable String origin;
  private boolean directLocal;
  private boolean allowed;
  private boolean proxied;
  private boolean absent;
  private long proxyHigh;
  private long proxyLow;

  /** Counts for {@link ProxyWarnings}, in a place where threads do not meet. */
  int calls;

  /** Starts as the unknown caller. */
  public Caller() {
    super(UNKNOWN, 0);
  }

  /** Makes this a plain caller, neither exempt nor allowed. */
  public void set(CallerId id) {
    set(id.high(), id.low());
    describe(id.origin(), false, false);
  }

  public void copyFrom(Caller other) {
    set(other.high, other.low);
    describe(other.origin, other.directLocal, other.allowed);
    absent = other.absent;
    if (other.proxied) {
      countWithProxy(other.proxyHigh, other.proxyLow);
    }
  }

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  public @Nullable String origin() {
    return origin;
  }

  public CallerId id() {
    return new CallerId(high, low, origin);
  }

  public boolean isIn(Group group) {
    return highOf(group) != Group.NONE;
  }

  /** The proxy's group is that of the peer which named this caller, if it counts with that. */
  public long highOf(Group group) {
    if (group == Group.PROXY) {
      return proxied ? group.high(proxyHigh, proxyLow) : Group.NONE;
    }
    return group.high(high, low);
  }

  public long lowOf(Group group) {
    return group == Group.PROXY ? group.low(proxyHigh, proxyLow) : group.low(high, low);
  }

  /** Whether it is an address on the open internet. */
  public boolean isPublic() {
    return !isReserved(high) && !isPrivate();
  }

  /** Whether a proxy that may be lying named the caller, so that all it names count together. */
  public boolean countsWithProxy() {
    return proxied;
  }

  public long proxyHigh() {
    return proxyHigh;
  }

  public long proxyLow() {
    return proxyLow;
  }

  /** False for the shared unknown key, where one client's success would clear another's count. */
  public boolean resettable() {
    return high != UNKNOWN;
  }

  /** Whether the caller is eligible for the loopback exemption. */
  public boolean isDirectLocal() {
    return directLocal;
  }

  /** Whether the caller matched {@code allow}. */
  public boolean isAllowed() {
    return allowed;
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs a collector's write barrier.
  void describe(@Nullable String origin, boolean directLocal, boolean allowed) {
    if (this.origin != origin) {
      this.origin = origin;
    }
    this.directLocal = directLocal;
    this.allowed = allowed;
    proxied = false;
    absent = false;
  }

  void setUnknown(boolean absent) {
    set(CallerId.UNKNOWN);
    this.absent = absent;
  }

  /** Whether the host knows of no address at all, as for a login outside a request. */
  public boolean isAbsent() {
    return absent;
  }

  /** Follows {@link #describe}. */
  void countWithProxy(long peerHigh, long peerLow) {
    proxied = true;
    proxyHigh = peerHigh;
    proxyLow = peerLow;
  }
}
