package dev.weir.policy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The names under which stored hashes were last checked, so that an operator can use either. */
final class HashIds {
  private static final int MOST = 4096;

  private final Map<String, Long> accounts = new LinkedHashMap<>();

  synchronized void add(long foldedAccount, String id) {
    accounts.remove(id);
    accounts.put(id, foldedAccount);
    if (accounts.size() > MOST) {
      accounts.remove(accounts.keySet().iterator().next());
    }
  }

  synchronized List<String> of(long foldedAccount) {
    return accounts.entrySet().stream()
        .filter(id -> id.getValue() == foldedAccount)
        .map(Map.Entry::getKey)
        .toList();
  }
}
