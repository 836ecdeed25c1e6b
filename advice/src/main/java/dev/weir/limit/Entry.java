package dev.weir.limit;

import org.jspecify.annotations.Nullable;

/** What a {@link Table} holds for one key. Its {@link Rule} gives the fields their meaning. */
class Entry {
  long value;
  long time;

  int count;

  /** A {@link Wait}, or a {@code long[]} of what does not fit in the other fields. */
  @Nullable Object attachment;

  /** A table keeps no such entry. */
  final boolean isEmpty() {
    return value == 0 && count == 0 && attachment == null;
  }

  final boolean isWaiting() {
    return attachment instanceof Wait;
  }

  final void copy(Entry other) {
    value = other.value;
    time = other.time;
    count = other.count;
    attachment = other.attachment instanceof long[] longs ? longs.clone() : other.attachment;
  }

  final void clear() {
    value = 0;
    count = 0;
    attachment = null;
  }
}
