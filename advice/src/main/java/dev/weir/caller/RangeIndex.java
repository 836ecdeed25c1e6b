package dev.weir.caller;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ranges that hold an address, so that a long list slows no call down.
 *
 * <p>Two CIDR ranges are either apart, or one lies in the other. So in the order of their first
 * addresses, any that holds an address is the last to begin before it, or lies around that one.
 */
public final class RangeIndex<T> {
  /** A value and its range, with the narrowest other range that holds all of this one. */
  public record Entry<T>(T value, AddressRange range, @Nullable Entry<T> around) {}

  private final List<T> values;
  private final Entry<T>[] sorted;

  @SuppressWarnings("unchecked") // It holds only what is put into it here.
  public RangeIndex(List<T> values, Function<T, AddressRange> rangeOf) {
    this.values = List.copyOf(values);
    List<T> inOrder = new ArrayList<>(values);
    inOrder.sort((one, other) -> compare(rangeOf.apply(one), rangeOf.apply(other)));
    sorted = (Entry<T>[]) new Entry<?>[values.size()];
    Entry<T> last = null;
    for (int i = 0; i < sorted.length; i++) {
      AddressRange range = rangeOf.apply(inOrder.get(i));
      while (last != null && !last.range.contains(range)) {
        last = last.around;
      }
      last = new Entry<>(inOrder.get(i), range, last);
      sorted[i] = last;
    }
  }

  /** In the order in which they were given. */
  public List<T> values() {
    return values;
  }

  /** The narrowest that holds the address, if any does. It allocates nothing. */
  public @Nullable Entry<T> find(long high, long low) {
    int from = 0;
    for (int to = sorted.length; from < to; ) {
      int middle = (from + to) >>> 1;
      if (compareStart(sorted[middle].range, high, low) <= 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    Entry<T> entry = from == 0 ? null : sorted[from - 1];
    while (entry != null && !entry.range.contains(high, low)) {
      entry = entry.around;
    }
    return entry;
  }

  private static int compare(AddressRange one, AddressRange other) {
    int order = compareStart(one, other.high(), other.low());
    return order != 0 ? order : one.prefix() - other.prefix();
  }

  /** IPv4 stands apart, since an IPv6 range around its mapped addresses does not hold them. */
  private static int compareStart(AddressRange range, long high, long low) {
    int order = Boolean.compare(Group.isIpv4(range.high(), range.low()), Group.isIpv4(high, low));
    order = order != 0 ? order : Long.compareUnsigned(range.high(), high);
    return order != 0 ? order : Long.compareUnsigned(range.low(), low);
  }
}
