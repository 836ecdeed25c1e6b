package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.LimitConfig;
import dev.weir.config.Traits;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A limit on calls: what its key is made of, who is allowed past it, and whom it has refused. */
public abstract sealed class KeyedLimit extends Limit permits BudgetLimit, ConcurrencyLimit {
  private static final String ID_PREFIX = "key:";
  private static final int LOCKS = 16;

  final Clock clock;
  private final Digest ownDigest;
  private final WeakIdentityMap<Long> instanceNumbers = new WeakIdentityMap<>();
  private final AtomicLong instanceCount = new AtomicLong();
  private final RefusedKeys refusedKeys = new RefusedKeys();
  private final Object[] locks = new Object[LOCKS];
  private Digest sharedDigest;
  private volatile Settings settings;

  /** All that a call needs of the config, behind one volatile read. */
  private record Settings(
      LimitConfig.Keyed config,
      CallerResolver callers,
      KeyMaker keys,
      String description,
      Step due) {
    Settings(LimitConfig.Keyed config, CallerResolver callers, KeyMaker keys, String description) {
      this(config, callers, keys, description, Step.deciding(config));
    }
  }

  KeyedLimit(int id, LimitConfig.Keyed config, CallerResolver callers, Services services) {
    super(
        id, config, "", new Meter("RATE_LIMITED limit=" + config.name(), "refuse", services.log()));
    clock = services.clock();
    ownDigest = services.digest();
    sharedDigest = ownDigest;
    settings = new Settings(config, callers, new KeyMaker(config, ownDigest), "");
    for (int i = 0; i < LOCKS; i++) {
      locks[i] = new Object();
    }
  }

  /** Resolves the caller, and tells whether the limit applies to it. */
  public final boolean identify(
      Caller caller, @Nullable Object peer, HeaderReader headers, @Nullable Object request) {
    settings.callers().resolve(caller, peer, headers, request, false, false);
    return appliesTo(caller);
  }

  final boolean appliesTo(Caller caller) {
    return !(caller.isAllowed() && settings.config().traits().allowable());
  }

  /** What a call is counted under. An operation, device or user is text, null or unreadable. */
  public final long key(
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object instance,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    KeyMaker keys = settings.keys();
    long key = keys.ofCall(caller, operation, device, keys.perInstance() ? numberOf(instance) : 0);
    return keys.withClient(key, caller, user, headers, request);
  }

  /** A number that no other object gets, even one that is equal or comes after this one is gone. */
  private long numberOf(@Nullable Object instance) {
    if (instance == null) {
      return 0;
    }
    Long known = instanceNumbers.get(instance);
    return known != null
        ? known
        : instanceNumbers.putIfAbsent(instance, instanceCount.incrementAndGet());
  }

  /**
   * Counts a call that found nothing left, and tells whether it is to be refused. The arguments
   * after the key are those that it was made of.
   */
  public final boolean refuses(
      long key,
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    if (!refusedKeys.count(key)) {
      refusedKeys.add(
          key, settings.keys().nameOf(caller, operation, device, user, headers, request));
    }
    return meter.record(1, enforces()) != 0;
  }

  /** A key for people, from what it was made of. */
  public final String nameOf(
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object user,
      HeaderReader headers,
      @Nullable Object request) {
    return keys().nameOf(caller, operation, device, user, headers, request).text();
  }

  static String idOf(long key) {
    return ID_PREFIX + HexFormat.of().toHexDigits(key);
  }

  public final Refusal refusal(long wait, @Nullable Object operation) {
    return refusal(wait, operation, description());
  }

  final Refusal refusal(long wait, @Nullable Object operation, String rule) {
    String name = operation instanceof String text ? text : "unknown";
    Traits traits = config().traits();
    return new Refusal(traits.error(), wait, name, rule, traits.equals(Traits.KEYED));
  }

  final String description() {
    return settings.description();
  }

  /** Most refusals first. */
  public final List<RefusedKey> refusedMost() {
    List<RefusedKey> listed = new ArrayList<>();
    for (RefusedKeys.Entry entry : refusedKeys.entries()) {
      listed.add(new RefusedKey(name(), idOf(entry.key), entry.name.text(), entry.refusals.sum()));
    }
    listed.sort(Comparator.comparingLong(RefusedKey::refusals).reversed());
    return listed;
  }

  /** Frees the keys that a text {@linkplain #keysNamed names}, and returns how many had a count. */
  public final int unlock(String text) {
    int freed = 0;
    for (long key : keysNamed(text)) {
      freed += free(key) ? 1 : 0;
      refusedKeys.remove(key);
    }
    return freed;
  }

  /**
   * A key of several parts is found only while it is {@linkplain #refusedMost listed}, or by its
   * id.
   *
   * @param text a key's id, or an address, a user's name or a header's value
   */
  final Set<Long> keysNamed(String text) {
    KeyMaker keys = settings.keys();
    Set<Long> named = new HashSet<>(keys.keysOf(text));
    if (text.matches(ID_PREFIX + "[0-9a-f]{16}")) {
      named.add(HexFormat.fromHexDigitsToLong(text.substring(ID_PREFIX.length())));
    }
    for (RefusedKeys.Entry entry : refusedKeys.entries()) {
      if (keys.isPartOf(entry.name, text)) {
        named.add(entry.key);
      }
    }
    return named;
  }

  /** Tells whether the key had a count. */
  abstract boolean free(long key);

  /**
   * A request's part in this limit. Nothing is taken yet.
   *
   * @param user the one that the key was made of
   * @param plan its name, or anything else for none
   * @param hasCost whether the charge is going to be {@linkplain Charge#settle settled}
   */
  abstract Charge charge(long key, @Nullable Object user, @Nullable Object plan, boolean hasCost);

  /** Held while a request is decided, so that none sees what another takes only to give back. */
  final Object lockOf(long key) {
    return locks[(int) key & (LOCKS - 1)];
  }

  public final LimitConfig.Keyed config() {
    return settings.config();
  }

  /** The step of a request at which all that the limit reads is known. */
  final Step due() {
    return settings.due();
  }

  final KeyMaker keys() {
    return settings.keys();
  }

  final RefusedKeys refusedKeys() {
    return refusedKeys;
  }

  /**
   * @param description the rule, for errors
   */
  final synchronized void adopt(
      LimitConfig.Keyed config, CallerResolver callers, String description) {
    KeyMaker keys = new KeyMaker(config, sharedDigest);
    settings =
        new Settings(
            config,
            callers,
            keys.perInstance() ? new KeyMaker(config, ownDigest) : keys,
            description);
  }

  /** Makes keys under another secret from now on, unless they name instances. */
  final synchronized void keyWith(Digest shared) {
    sharedDigest = shared;
    adopt(settings.config(), settings.callers(), settings.description());
  }

  @Override
  void sweep() {
    instanceNumbers.sweep();
    refusedKeys.sweep(clock.nanos());
  }
}
