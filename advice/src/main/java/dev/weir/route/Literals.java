package dev.weir.route;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The segments that routes spell out, found by a stretch of a path without copying it. */
final class Literals {
  /** Stands for every segment that no route spells out. */
  static final String OTHER = "";

  private final @Nullable String[] cells;

  Literals(Set<String> segments) {
    cells = new String[4 * Integer.highestOneBit(2 * segments.size() + 1)];
    for (String segment : segments) {
      int cell = home(segment.hashCode());
      while (cells[cell] != null) {
        cell = (cell + 1) & (cells.length - 1);
      }
      cells[cell] = segment;
    }
  }

  String find(String segment) {
    return find(segment, 0, segment.length(), segment.hashCode());
  }

  /**
   * @param hash the {@link String#hashCode} of that stretch
   */
  String find(String path, int from, int to, int hash) {
    for (int cell = home(hash); ; cell = (cell + 1) & (cells.length - 1)) {
      String known = cells[cell];
      if (known == null) {
        return OTHER;
      }
      if (known.hashCode() == hash && known.length() == to - from && path.startsWith(known, from)) {
        return known;
      }
    }
  }

  /** Spreads names such as v1 to v999, whose hashes are neighbours. */
  private int home(int hash) {
    return (hash * 0x9e37_79b9) >>> Integer.numberOfLeadingZeros(cells.length - 1);
  }
}
