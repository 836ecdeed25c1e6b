package dev.weir.policy;

import dev.weir.caller.AddressRange;
import dev.weir.caller.Caller;
import dev.weir.caller.CallerId;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.RangeIndex;
import dev.weir.config.LimitConfig;
import dev.weir.config.Mode;
import dev.weir.limit.Change;
import dev.weir.limit.Change.Kind;
import dev.weir.limit.Clock;
import dev.weir.limit.Counter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What concerns all limits at once: blocked ranges, trusted places and suspect logins.
 *
 * <p>It is a limit so that the cluster and the state file keep it as they keep any other. Each
 * entry is a {@link Change} whose amount is how long it holds. Of two for one subject the later
 * stands, so a block is lifted by one that lasts no time.
 */
public final class Watchlist extends Limit {
  /** For each kind of entry, so that suspect logins push out no block. */
  public static final int CAPACITY = 1000;

  /** An entry is kept this long after its end, so that an older one cannot come back. */
  private static final long DAY = TimeUnit.DAYS.toNanos(1);

  private static final long LISTED_NANOS = 30 * DAY;

  /**
   * A range whose logins and limited routes are refused.
   *
   * @param isDenied whether the file says so, and then it has no end
   */
  public record Block(AddressRange range, LongSupplier remaining, boolean isDenied) {}

  /** A network that an operator has made familiar to an account. */
  public record Trust(String account, CallerId network, Instant time) {}

  private record Subject(CallerId caller, long label) {}

  private final Clock clock;
  private final Map<Kind, Map<Subject, Change>> entries = new EnumMap<>(Kind.class);

  // Each call reads these two without a lock. They are apart, since the file's may be very many.
  private volatile RangeIndex<Block> denied = indexOf(Stream.empty());
  private volatile RangeIndex<Block> blocked = denied;

  private volatile @Nullable Journal journal;

  Watchlist(Clock clock, Warnings log) {
    super(0, Watchlist.class, "", "", new Meter("", "refuse", log));
    this.clock = clock;
  }

  /** It refuses no one itself, so a replica in shadow mode shares it like any other. */
  synchronized void configure(List<AddressRange> deny, Mode fileMode) {
    denied = indexOf(deny.stream().map(range -> new Block(range, () -> DAY, true)));
    setMode(fileMode == Mode.OFF ? Mode.OFF : Mode.ENFORCE);
  }

  /** Zero unless the caller is blocked. A blocked peer gains nothing by naming another client. */
  long waitOf(Caller caller) {
    long ofPeer = caller.countsWithProxy() ? waitAt(caller.proxyHigh(), caller.proxyLow()) : 0;
    return caller.isAllowed() ? 0 : Math.max(ofPeer, waitAt(caller.high(), caller.low()));
  }

  private long waitAt(long high, long low) {
    long wait = denied.find(high, low) == null ? 0 : DAY;
    for (var entry = blocked.find(high, low); entry != null; entry = entry.around()) {
      wait = Math.max(wait, entry.value().remaining.getAsLong());
    }
    return wait;
  }

  /** False if there is no room for another block. */
  public synchronized boolean block(AddressRange range, long nanos) {
    long others = blocks().stream().filter(it -> !it.isDenied && !it.range.equals(range)).count();
    if (others < CAPACITY) {
      add(Kind.BLOCK, range.first(), range.prefix(), nanos, "");
    }
    return others < CAPACITY;
  }

  /** Lifts the blocks that lie within a range, and tells whether there were any. */
  public synchronized boolean unblock(AddressRange range) {
    List<Block> lifted =
        blocks().stream().filter(it -> !it.isDenied && range.contains(it.range)).toList();
    lifted.forEach(it -> add(Kind.BLOCK, it.range.first(), it.range.prefix(), 0, ""));
    return !lifted.isEmpty();
  }

  /** The newest first, and those of the file last. */
  public List<Block> blocks() {
    return Stream.concat(blocked.values().stream(), denied.values().stream())
        .filter(it -> it.remaining.getAsLong() > 0)
        .toList();
  }

  public void noteTrust(CallerId network, String account) {
    add(Kind.TRUST, network, account.hashCode(), LISTED_NANOS, account);
  }

  /** Newest first. The place may have been forgotten since. */
  public List<Trust> trusts() {
    return live(Kind.TRUST).map(it -> new Trust(it.text(), it.caller(), timeOf(it))).toList();
  }

  void add(SuspectLogin login) {
    String text = String.join("\n", login.limit(), login.scope(), login.account());
    CallerId caller = new CallerId(login.caller().high(), login.caller().low(), null);
    add(Kind.SUSPECT_LOGIN, caller, ThreadLocalRandom.current().nextLong(), LISTED_NANOS, text);
  }

  /** Newest first. */
  public List<SuspectLogin> suspectLogins() {
    return live(Kind.SUSPECT_LOGIN).map(this::suspectOf).toList();
  }

  private SuspectLogin suspectOf(Change entry) {
    String[] parts = entry.text().split("\n", 3);
    return new SuspectLogin(parts[0], parts[1], parts[2], entry.caller(), timeOf(entry));
  }

  private Instant timeOf(Change entry) {
    return Instant.now().minusNanos(clock.nanos() - entry.at());
  }

  private synchronized Stream<Change> live(Kind kind) {
    long now = clock.nanos();
    return new ArrayList<>(entries.getOrDefault(kind, Map.of()).values())
        .stream()
            .filter(it -> now - it.at() < it.amount())
            .sorted(Comparator.comparingLong(it -> now - it.at()));
  }

  private void add(Kind kind, CallerId caller, long label, long nanos, String text) {
    Change entry = new Change(kind, clock.nanos(), Counter.BURST, caller, label, nanos, text);
    apply(entry);
    Journal listener = journal;
    if (listener != null) {
      listener.record(this, entry);
    }
  }

  @Override
  public synchronized boolean apply(Change entry) {
    if (!entry.kind().isOfWatchlist()
        || (entry.kind() == Kind.SUSPECT_LOGIN && entry.text().split("\n", 3).length < 3)) {
      return false;
    }
    Map<Subject, Change> ofKind = entries.computeIfAbsent(entry.kind(), kind -> new HashMap<>());
    ofKind.merge(
        new Subject(entry.caller(), entry.label()),
        entry,
        (known, other) -> known.at() - other.at() > 0 ? known : other);
    if (ofKind.size() > CAPACITY) {
      Comparator<Change> byEnd = Comparator.comparingLong(it -> it.at() - entry.at() + it.amount());
      ofKind.values().remove(Collections.min(ofKind.values(), byEnd));
    }
    if (entry.kind() == Kind.BLOCK) {
      activate();
    }
    return true;
  }

  private void activate() {
    blocked = indexOf(live(Kind.BLOCK).map(this::blockOf));
  }

  private static RangeIndex<Block> indexOf(Stream<Block> blocks) {
    return new RangeIndex<>(blocks.toList(), Block::range);
  }

  private Block blockOf(Change it) {
    var range = new AddressRange(it.caller().high(), it.caller().low(), (int) it.label());
    return new Block(range, () -> it.at() + it.amount() - clock.nanos(), false);
  }

  @Override
  public void share(@Nullable Journal listener) {
    journal = listener;
  }

  @Override
  public synchronized @Nullable List<Change> stateAsChanges(int part) {
    return part > 0 ? null : entries.values().stream().flatMap(it -> it.values().stream()).toList();
  }

  @Override
  synchronized void sweep() {
    long now = clock.nanos();
    for (Map<Subject, Change> ofKind : entries.values()) {
      if (ofKind.values().removeIf(it -> now - it.at() >= it.amount() + DAY)) {
        activate();
      }
    }
  }

  @Override
  void adopt(LimitConfig config, CallerResolver callers) {}

  /** It holds no counts. */
  @Override
  public void clear() {}

  @Override
  public synchronized LimitStatus status() {
    return status("watchlist", entries.values().stream().mapToInt(Map::size).sum(), 0);
  }
}
