package dev.weir.caller;

import dev.weir.config.ConfigException;
import dev.weir.config.Text;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A configured list of addresses and CIDR ranges. */
final class AddressRanges {
  private final AddressRange[] ranges;

  AddressRanges(List<Text> entries) {
    ranges = entries.stream().map(AddressRanges::parse).toArray(AddressRange[]::new);
  }

  boolean contains(Bits address) {
    for (AddressRange range : ranges) {
      if (range.contains(address.high, address.low)) {
        return true;
      }
    }
    return false;
  }

  /** The prefix length of the narrowest range that holds the address, or -1. */
  int longestPrefix(Bits address) {
    int longest = -1;
    for (AddressRange range : ranges) {
      if (range.contains(address.high, address.low)) {
        longest = Math.max(longest, range.prefix());
      }
    }
    return longest;
  }

  /** The widest that has an address in common with the other. */
  @Nullable AddressRange overlapping(AddressRange other) {
    Comparator<AddressRange> byPrefix = Comparator.comparingInt(AddressRange::prefix);
    return Arrays.stream(ranges).filter(other::overlaps).min(byPrefix).orElse(null);
  }

  static AddressRange parse(Text entry) {
    try {
      return AddressRange.parse(entry.value());
    } catch (IllegalArgumentException e) {
      throw new ConfigException(entry.at(), "\"" + entry.value() + "\" " + e.getMessage() + ".");
    }
  }
}
