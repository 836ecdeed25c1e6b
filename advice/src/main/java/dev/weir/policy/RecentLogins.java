package dev.weir.policy;

import dev.weir.caller.CallerId;
import dev.weir.limit.RecentKeys;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Each account's latest refusals in one scope, in fixed memory. */
public final class RecentLogins {
  private static final int STRIPES = 16;
  private static final int MOST_ACCOUNTS_IN_STRIPE = 128;
  private static final int MOST_REFUSALS = 8;

  /**
   * The latest time that one rule refused one caller.
   *
   * @param rule the word of a counter, or "busy"
   */
  public record Refused(String rule, CallerId caller, Instant time) {}

  /** The accounts of one stripe, the least recently refused first. Its monitor guards it. */
  private static final class Stripe {
    // Accounts that have signed in are kept apart, so that junk names cannot push them out.
    final Map<Long, List<Refused>> ofKnown = new RecentKeys<>(MOST_ACCOUNTS_IN_STRIPE);
    final Map<Long, List<Refused>> ofOthers = new RecentKeys<>(MOST_ACCOUNTS_IN_STRIPE);
  }

  private final List<Stripe> stripes = Stream.generate(Stripe::new).limit(STRIPES).toList();

  void add(long account, boolean isKnown, Refused latest) {
    Stripe stripe = stripeOf(account);
    Map<Long, List<Refused>> byAccount = isKnown ? stripe.ofKnown : stripe.ofOthers;
    Long key = account;
    synchronized (stripe) {
      List<Refused> refusals = byAccount.get(key);
      if (refusals == null) {
        refusals = (isKnown ? stripe.ofOthers : stripe.ofKnown).remove(key);
        refusals = refusals != null ? refusals : new ArrayList<>(1);
        byAccount.put(key, refusals);
      }
      putFirst(refusals, latest);
    }
  }

  /** Moves the others down, as far as the one that it replaces. */
  private static void putFirst(List<Refused> refusals, Refused latest) {
    Refused moved = latest;
    for (int i = 0; i < refusals.size(); i++) {
      moved = refusals.set(i, moved);
      if (moved.rule.equals(latest.rule) && moved.caller.equals(latest.caller)) {
        return;
      }
    }
    if (refusals.size() < MOST_REFUSALS) {
      refusals.add(moved);
    }
  }

  /** Newest first. */
  List<Refused> refusalsOf(long account) {
    Stripe stripe = stripeOf(account);
    synchronized (stripe) {
      return List.copyOf(
          stripe.ofKnown.getOrDefault(account, stripe.ofOthers.getOrDefault(account, List.of())));
    }
  }

  private Stripe stripeOf(long account) {
    return stripes.get((int) (account >>> Integer.SIZE) & (STRIPES - 1));
  }
}
