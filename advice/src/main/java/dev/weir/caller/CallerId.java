package dev.weir.caller;

import org.jspecify.annotations.Nullable;

/**
 * The key of a caller or of a family of callers. It is the same on every JVM.
 *
 * @param origin a browser origin's text, cut short and safe to print; no part of equality
 */
public record CallerId(long high, long low, @Nullable String origin) {
  /** The key shared by all callers whose address cannot be read. */
  public static final CallerId UNKNOWN = new CallerId(Bits.UNKNOWN, 0, null);

  /** The high half of a browser's key. The low half is the hash of its id. */
  public static final long BROWSER = Bits.BROWSER;

  public CallerId {
    origin = origin == null ? null : CallerNames.printable(origin);
  }

  /** Reads what {@link #toString} prints, or any spelling of an address; else returns null. */
  public static @Nullable CallerId parse(String text) {
    return CallerNames.parse(text.strip());
  }

  /** An account has a key too, so that it is counted, shared and unlocked as a caller is. */
  public static CallerId account(long hash) {
    return new CallerId(Bits.ACCOUNT, hash, null);
  }

  /** Whether it is an address on the open internet, or a network of such addresses. */
  public boolean isPublic() {
    AddressRange range = isProxy() ? null : AddressRange.of(this);
    return range != null && !new Bits(range.high(), range.low()).isPrivate();
  }

  public boolean isAccount() {
    return high == Bits.ACCOUNT;
  }

  public boolean isSite() {
    return high == Bits.SITE;
  }

  /** Whether a familiar place could have this key. */
  public boolean mayBePlace() {
    return Bits.isReserved(high) && high != Bits.SITE && high != Bits.IPV6_FAMILY;
  }

  /** Whether it stands for the clients of a proxy. */
  public boolean isProxy() {
    return high == Bits.IPV4_PROXY || high == Bits.IPV6_PROXY;
  }

  public @Nullable CallerId family() {
    return group(Group.FAMILY);
  }

  public @Nullable CallerId group(Group group) {
    long groupHigh = group.high(high, low);
    if (groupHigh == Group.NONE) {
      return null;
    }
    return groupHigh == high ? this : new CallerId(groupHigh, group.low(high, low), null);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallerId id && high == id.high && low == id.low;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(high) + Long.hashCode(low);
  }

  @Override
  public String toString() {
    return CallerNames.print(this);
  }
}
