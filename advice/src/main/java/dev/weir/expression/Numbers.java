package dev.weir.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Lets numbers of different classes meet in the narrowest form that loses nothing. */
final class Numbers {
  private Numbers() {}

  /** Returns whether {@code longValue} is exact for the number's class. */
  static boolean isWhole(Number number) {
    return number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte
        || number instanceof AtomicInteger
        || number instanceof AtomicLong;
  }

  static boolean isExact(Number number) {
    return isWhole(number) || number instanceof BigInteger || number instanceof BigDecimal;
  }

  static BigDecimal toDecimal(Number exact) {
    if (exact instanceof BigDecimal decimal) {
      return decimal;
    }
    return exact instanceof BigInteger big
        ? new BigDecimal(big)
        : BigDecimal.valueOf(exact.longValue());
  }

  /** Returns a value with the sign of {@code a - b}, or NaN if they have no order. */
  static double order(Number a, Number b) {
    if (isWhole(a) && isWhole(b)) {
      return Long.compare(a.longValue(), b.longValue());
    } else if (isExact(a) && isExact(b)) {
      return toDecimal(a).compareTo(toDecimal(b));
    }
    double x = a.doubleValue();
    double y = b.doubleValue();
    return x == y ? 0 : x - y;
  }
}
