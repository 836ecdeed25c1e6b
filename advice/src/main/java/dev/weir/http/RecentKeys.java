package dev.weir.http;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map whose keys clients can invent. It drops the one that was used longest ago. */
@SuppressWarnings("serial")
final class RecentKeys<K, V> extends LinkedHashMap<K, V> {
  private static final int MOST = 1024;

  private RecentKeys() {
    super(16, 0.75f, /* accessOrder= */ true);
  }

  static <K, V> Map<K, V> create() {
    return Collections.synchronizedMap(new RecentKeys<>());
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > MOST;
  }
}
