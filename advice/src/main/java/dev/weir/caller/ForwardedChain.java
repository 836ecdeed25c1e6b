package dev.weir.caller;

/**
 * Finds the client in a forwarding header: the first hop from the right that is no trusted proxy.
 *
 * <p>An {@code Enumeration} only runs forwards, so each line is read from its right end, and its
 * answer replaces that of the lines before it unless all its hops are trusted. The state is the
 * number of trusted hops to the right of the answer, plus {@link #FOUND} if the answer is a client,
 * or {@link #ALL_TRUSTED} if it is the leftmost hop. Its address is then in the caller. Text to the
 * left of an answer is never looked at.
 */
final class ForwardedChain implements HeaderLines<Caller> {
  static final String FORWARDED_FOR = "X-Forwarded-For";

  /** Real chains have two or three proxies. */
  static final int MAX_TRUSTED_HOPS = 64;

  /** A bracketed IPv6 address with a zone and a port is about half as long. */
  private static final int MAX_HOP_LENGTH = 128;

  /** A bit above every count of hops. */
  private static final int FOUND = 1 << 8;

  private static final int ALL_TRUSTED = FOUND << 1;

  private final AddressRanges trusted;

  ForwardedChain(AddressRanges trusted) {
    this.trusted = trusted;
  }

  static boolean namesClient(int state) {
    return state >= FOUND;
  }

  static boolean isAllTrusted(int state) {
    return state >= ALL_TRUSTED;
  }

  static boolean readHop(String line, int start, int end, Bits into) {
    return end - start <= MAX_HOP_LENGTH && AddressParser.parse(line, start, end, into);
  }

  static boolean isTooLong(int state) {
    return state == MAX_TRUSTED_HOPS + 1;
  }

  @Override
  public int visit(int state, String line, Caller caller) {
    long earlierHigh = caller.high;
    long earlierLow = caller.low;
    int end = line.length();
    for (int hops = 0; hops <= MAX_TRUSTED_HOPS; hops++) {
      if (end < 0 && state == ABSENT) {
        return ALL_TRUSTED + hops;
      } else if (end < 0) {
        caller.set(earlierHigh, earlierLow);
        return withMoreHops(state, hops);
      }
      int start = startOfHop(line, end);
      if (!readHop(line, start, end, caller)) {
        return hops;
      }
      boolean falseLoopback = caller.unwrapNat64() && caller.isLoopback();
      if (falseLoopback || !trusted.contains(caller)) {
        return FOUND + hops;
      }
      end = start - 1;
    }
    return MAX_TRUSTED_HOPS + 1;
  }

  private static int startOfHop(String line, int end) {
    int limit = Math.max(0, end - MAX_HOP_LENGTH - 1);
    int start = end;
    while (start > limit && line.charAt(start - 1) != ',') {
      start--;
    }
    return start;
  }

  private static int withMoreHops(int state, int hops) {
    return state % FOUND + hops > MAX_TRUSTED_HOPS ? MAX_TRUSTED_HOPS + 1 : state + hops;
  }
}
