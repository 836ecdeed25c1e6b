package dev.weir.policy;

import dev.weir.limit.RecentKeys;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The accounts that the host's own lock has turned away lately, which no count of Weir's shows. */
public final class HostLocks {
  private static final int MOST_ACCOUNTS = 2048;

  /** The latest time that an account was turned away, and its binding's {@code hostLock}. */
  public record TurnedAway(Instant time, String advice) {}

  private final Map<Long, TurnedAway> byAccount = new RecentKeys<>(MOST_ACCOUNTS);
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Warnings log;

  HostLocks(Warnings log) {
    this.log = log;
  }

  synchronized void add(long account, String advice) {
    byAccount.put(account, new TurnedAway(Instant.now(), advice));
    String warning = "the server's own lock has turned a login away. " + advice;
    if (warnings.add(warning)) {
      log.warn("{}", warning);
    }
  }

  synchronized @Nullable TurnedAway of(long account) {
    return byAccount.get(account);
  }

  /** One for each lock that has turned anyone away. */
  synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }
}
