package dev.weir.agent.cluster;

import dev.weir.caller.CallerId;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Counter;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Recent successes, so that a failure that one has cleared is not counted when it arrives late.
 *
 * <p>They are kept apart from {@link Unlocks}. Clients cause them, and must not displace what an
 * operator did. They are also noted under a limit's lock, which is taken after that of the unlocks.
 */
final class Resets {
  /** As many as a full outbox can hold, each with a failure. */
  private static final int CAPACITY = Outbox.CAPACITY / 2;

  private record Account(String limit, String scope, CallerId caller, long label) {
    static Account of(Event event) {
      return new Account(
          event.limit(), event.scope(), event.change().caller(), event.change().label());
    }
  }

  private final Map<Account, Long> latest = new LinkedHashMap<>(16, 0.75f, true);

  /** Passes over any other kind of event. */
  void note(Event event) {
    if (event.kind() == Kind.RESET) {
      add(Account.of(event), event.change().at());
    }
  }

  private synchronized void add(Account account, long at) {
    latest.merge(account, at, (known, next) -> next - known > 0 ? next : known);
    if (latest.size() > CAPACITY) {
      latest.remove(latest.keySet().iterator().next());
    }
  }

  /** No success clears a family's failures. */
  synchronized boolean undo(Event charge) {
    if (charge.kind() != Kind.FAILURE || charge.change().counter() != Counter.BURST) {
      return false;
    }
    Long resetAt = latest.get(Account.of(charge));
    return resetAt != null && resetAt - charge.change().at() >= 0;
  }
}
