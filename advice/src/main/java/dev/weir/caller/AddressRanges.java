package dev.weir.caller;

import dev.weir.config.ConfigException;
import dev.weir.config.Text;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A configured list of addresses and CIDR ranges. */
final class AddressRanges {
  private final RangeIndex<AddressRange> ranges;

  AddressRanges(List<Text> entries) {
    ranges = new RangeIndex<>(entries.stream().map(AddressRanges::parse).toList(), range -> range);
  }

  boolean contains(Bits address) {
    return ranges.find(address.high, address.low) != null;
  }

  /** The prefix length of the narrowest range that holds the address, or -1. */
  int longestPrefix(Bits address) {
    RangeIndex.Entry<AddressRange> found = ranges.find(address.high, address.low);
    return found == null ? -1 : found.range().prefix();
  }

  /** The widest that has an address in common with the other. */
  @Nullable AddressRange overlapping(AddressRange other) {
    Comparator<AddressRange> byPrefix = Comparator.comparingInt(AddressRange::prefix);
    return ranges.values().stream().filter(other::overlaps).min(byPrefix).orElse(null);
  }

  static AddressRange parse(Text entry) {
    try {
      return AddressRange.parse(entry.value());
    } catch (IllegalArgumentException e) {
      throw new ConfigException(entry.at(), "\"" + entry.value() + "\" " + e.getMessage() + ".");
    }
  }
}
