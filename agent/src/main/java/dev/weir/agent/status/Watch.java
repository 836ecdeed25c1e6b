package dev.weir.agent.status;

import dev.weir.caller.AddressRange;
import dev.weir.caller.CallerId;
import dev.weir.caller.Group;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import dev.weir.policy.Watchlist.Block;
import dev.weir.policy.Watchlist.Trust;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What an operator watches in an attack that is spread too thin to lock anyone out.
 *
 * @param failures those of strangers in the last {@link #MINUTES}
 * @param networks the /24s and /48s that they came from, those with most first
 */
public record Watch(long failures, List<Map.Entry<AddressRange, Integer>> networks) {
  static final int MINUTES = 15;

  static Watch of(Limits limits) {
    AtomicLong failures = new AtomicLong();
    Map<AddressRange, Integer> byNetwork = new HashMap<>();
    ObjIntConsumer<CallerId> add =
        (caller, failed) -> {
          failures.addAndGet(failed);
          AddressRange own = AddressRange.of(caller);
          AddressRange site = own == null ? null : AddressRange.of(own.first().group(Group.SITE));
          if (site != null) {
            byNetwork.merge(site, failed, Integer::sum);
          }
        };
    for (LockoutLimit limit : limits.all(LockoutLimit.class)) {
      limit.admin().forEachFailing(TimeUnit.MINUTES.toNanos(MINUTES), add);
    }
    var networks = new ArrayList<>(byNetwork.entrySet());
    networks.sort(Map.Entry.<AddressRange, Integer>comparingByValue().reversed());
    return new Watch(failures.get(), networks);
  }

  double failuresPerMinute() {
    return (double) failures / MINUTES;
  }

  /** Those whose place has not been forgotten since. */
  static List<Trust> trustsOf(Limits limits) {
    List<LockoutLimit> lockouts = limits.all(LockoutLimit.class);
    return limits.watchlist().trusts().stream()
        .filter(it -> lockouts.stream().anyMatch(limit -> limit.admin().hasPlace(it)))
        .toList();
  }

  /** A sentence for each block that overlaps the range. */
  public static List<String> blockLines(Limits limits, @Nullable AddressRange range) {
    return limits.watchlist().blocks().stream()
        .filter(block -> block.range().overlaps(range))
        .map(Watch::sentence)
        .toList();
  }

  private static String sentence(Block it) {
    String advice = it.isDenied() ? "" : " To end it: weir unlock " + it.range();
    return it.range() + " is blocked for " + timeLeft(it) + "." + advice;
  }

  static String timeLeft(Block block) {
    return block.isDenied() ? "ever, by deny" : Wording.span(block.remaining().getAsLong());
  }
}
