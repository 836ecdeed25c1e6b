package dev.weir.policy;

import dev.weir.limit.RecentKeys;
import java.util.List;
import java.util.Map;

/** The names under which stored hashes were last checked, so that an operator can use either. */
final class HashIds {
  private static final int MOST = 4096;

  private final Map<String, Long> accounts = new RecentKeys<>(MOST);

  synchronized void add(long foldedAccount, String id) {
    accounts.put(id, foldedAccount);
  }

  synchronized List<String> of(long foldedAccount) {
    return accounts.entrySet().stream()
        .filter(id -> id.getValue() == foldedAccount)
        .map(Map.Entry::getKey)
        .toList();
  }
}
