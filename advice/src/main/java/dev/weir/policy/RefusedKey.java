package dev.weir.policy;

import dev.weir.caller.AddressRange;
import java.util.stream.Stream;

/**
 * A key that a limit has refused of late, or would have in shadow mode.
 *
 * @param id the key's digest, which {@link KeyedLimit#unlock} takes
 * @param name its parts, safe to print, and without any header's value
 * @param refusals since it was listed
 */
public record RefusedKey(String limit, String id, String name, long refusals) {
  /** Whether it has an address that overlaps the range. */
  public boolean isIn(AddressRange range) {
    return Stream.of(name.split(" "))
        .filter(part -> part.startsWith("address="))
        .anyMatch(part -> range.overlaps(AddressRange.tryParse(part.replace("address=", ""))));
  }
}
