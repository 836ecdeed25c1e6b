package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.KeyPart;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Clock;
import dev.weir.limit.Digest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A limit on calls: what its key is made of, who is allowed past it, and whom it has refused. */
public abstract sealed class KeyedLimit extends Limit permits BudgetLimit, ConcurrencyLimit {
  private static final String ID_PREFIX = "key:";
  private static final int LOCKS = 16;

  final Clock clock;
  final RefusedKeys refusedKeys = new RefusedKeys();

  /** Its numbers in words, for errors. */
  volatile String rule = "";

  private final boolean isOwn = !LimitConfig.BUILT_IN.contains(name());
  private final Digest ownDigest;
  private final WeakIdentityMap<Long> instanceNumbers = new WeakIdentityMap<>();
  private final AtomicLong instanceCount = new AtomicLong();
  private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();
  private volatile KeyMaker keys;
  private volatile Step due = Step.ARRIVAL;

  /** What its keys are made under, unless they name instances, which no other process has. */
  Digest digest;

  KeyedLimit(int id, LimitConfig.Keyed config, CallerResolver callers, Services services) {
    super(
        id, config, "", new Meter("RATE_LIMITED limit=" + config.name(), "refuse", services.log()));
    clock = services.clock();
    ownDigest = services.digest();
    digest = ownDigest;
    keys = new KeyMaker(config, callers, digest, this::numberOf);
  }

  /** A number that no other object gets, even one that is equal or comes after this one is gone. */
  private long numberOf(Object instance) {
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
      refusedKeys.add(key, keys.nameOf(caller, operation, device, user, headers, request));
    }
    return meter.record(1, enforces()) != 0;
  }

  static String idOf(long key) {
    return ID_PREFIX + HexFormat.of().toHexDigits(key);
  }

  /** The error of a method's call. Its charge, if it has one, knows the key's own number. */
  public final Refusal refusal(long wait, @Nullable Object operation, @Nullable Charge charge) {
    String name = operation instanceof String text ? text : "unknown";
    String applied = charge == null ? rule : charge.rule();
    return new Refusal(config().traits().error(), wait, name, applied, isOwn);
  }

  /** Most refusals first. */
  public final List<RefusedKey> refusedMost() {
    return refusedKeys.entries().stream()
        .map(any -> new RefusedKey(name(), idOf(any.key), any.name.text(), any.refusals.sum()))
        .sorted(Comparator.comparingLong(RefusedKey::refusals).reversed())
        .toList();
  }

  /** Those of the most refused keys that a text {@linkplain #keysNamed names}. */
  public final List<RefusedKey> refusalsOf(String text) {
    List<String> ids = keysNamed(text).stream().map(KeyedLimit::idOf).toList();
    return refusedMost().stream().filter(key -> ids.contains(key.id())).toList();
  }

  /** Frees the keys that a text {@linkplain #keysNamed names}, and returns how many had a count. */
  public final int unlock(String text) {
    int freed = 0;
    for (long key : keysNamed(text)) {
      freed += free(key) ? 1 : 0;
      refusedKeys.removeIf(entry -> entry.key == key);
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
    return keys.config;
  }

  /** The step of a request at which all that the limit reads is known. */
  final Step due() {
    return due;
  }

  /** Those of the config in force. */
  public final KeyMaker keys() {
    return keys;
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    LimitConfig.Keyed config = (LimitConfig.Keyed) other;
    Digest secret = config.per().has(KeyPart.INSTANCE) ? ownDigest : digest;
    keys = new KeyMaker(config, callers, secret, this::numberOf);
    due = Step.deciding(config);
  }

  @Override
  void sweep() {
    instanceNumbers.sweep();
    refusedKeys.sweep(clock.nanos());
  }
}
