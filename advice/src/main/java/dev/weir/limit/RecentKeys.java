package dev.weir.limit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A map whose keys clients can invent. It drops the one that was used longest ago. */
@SuppressWarnings("serial")
public final class RecentKeys<K, V> extends LinkedHashMap<K, V> {
  private final int most;

  /** Even a look-up changes it, so its owner needs a lock. */
  public RecentKeys(int most) {
    super(16, 0.75f, /* accessOrder= */ true);
    this.most = most;
  }

  /** One of the usual size that has its own lock. */
  public static <K, V> Map<K, V> create() {
    return Collections.synchronizedMap(new RecentKeys<>(1024));
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > most;
  }
}
