package dev.weir.policy;

import dev.weir.caller.Caller;
import dev.weir.caller.CallerResolver;
import dev.weir.caller.HeaderReader;
import dev.weir.config.KeyPart;
import dev.weir.config.LimitConfig;
import dev.weir.limit.Budget;
import dev.weir.limit.BudgetRule;
import dev.weir.limit.Change;
import dev.weir.limit.Digest;
import java.math.BigDecimal;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A budget: what its key is made of, who is allowed past it, and what its mode enforces. */
public final class BudgetLimit extends Limit {
  private final Budget budget;
  private final Digest ownDigest;
  private final WeakIdentityMap<Long> instanceKeys = new WeakIdentityMap<>();
  private final AtomicLong instanceCount = new AtomicLong();
  private volatile Settings settings;
  private volatile Digest sharedDigest;
  private volatile @Nullable Journal journal;

  /** All that a call needs of the config, behind one volatile read. */
  private record Settings(
      LimitConfig.Budget config,
      CallerResolver callers,
      boolean perOperation,
      boolean perDevice,
      boolean perAddress,
      boolean perInstance,
      String description) {
    static Settings of(LimitConfig.Budget config, CallerResolver callers) {
      Set<KeyPart> per = config.per().parts();
      String seconds =
          BigDecimal.valueOf(config.windowMs(), 3).stripTrailingZeros().toPlainString();
      return new Settings(
          config,
          callers,
          per.contains(KeyPart.OPERATION),
          per.contains(KeyPart.DEVICE),
          per.contains(KeyPart.ADDRESS),
          per.contains(KeyPart.INSTANCE),
          config.maxCalls() + " per " + seconds + "s");
    }
  }

  BudgetLimit(int id, LimitConfig.Budget config, CallerResolver callers, Services services) {
    super(
        id,
        config.name(),
        "",
        new Meter("RATE_LIMITED limit=" + config.name(), "refuse", services.log()));
    ownDigest = services.digest();
    sharedDigest = ownDigest;
    settings = Settings.of(config, callers);
    budget = new Budget(ruleOf(config), services.clock());
  }

  /** Resolves the caller, and tells whether the budget applies to it. */
  public boolean identify(
      Caller caller, @Nullable Object peer, HeaderReader headers, @Nullable Object request) {
    settings.callers().resolve(caller, peer, headers, request, false);
    return !(settings.config().traits().allowable() && caller.isAllowed());
  }

  /** The bucket of a call. An operation or device is a string, null, or else unreadable. */
  public long key(
      Caller caller,
      @Nullable Object operation,
      @Nullable Object device,
      @Nullable Object instance) {
    Settings current = settings;
    Digest digest = current.perInstance() ? ownDigest : sharedDigest;
    long key = current.perAddress() ? digest.of(caller.high(), caller.low()) : 0;
    if (current.perOperation()) {
      key = with(digest, key, operation);
    }
    if (current.perDevice()) {
      key = with(digest, key, device);
    }
    if (current.perInstance()) {
      key = digest.of(numberOf(instance), key);
    }
    return key;
  }

  private static long with(Digest digest, long key, @Nullable Object part) {
    // An absent part and an unreadable one each get a bucket of their own.
    return part instanceof String text
        ? digest.of(key, text)
        : digest.of(part == null ? -1 : -2, key);
  }

  /** A number that no other object gets, even one that is equal or comes after this one is gone. */
  private long numberOf(@Nullable Object instance) {
    if (instance == null) {
      return 0;
    }
    Long known = instanceKeys.get(instance);
    return known != null
        ? known
        : instanceKeys.putIfAbsent(instance, instanceCount.incrementAndGet());
  }

  /** Returns zero, or the wait of a refusal. */
  public long spend(long key) {
    long wait = budget.spend(key);
    if (wait != 0) {
      return meter.record(wait, enforces());
    }
    Journal listener = journalIfShared();
    if (listener != null) {
      listener.spent(this, key);
    }
    return 0;
  }

  /** An instance exists in one process only, and so does its budget. */
  private @Nullable Journal journalIfShared() {
    Journal current = journal;
    return current == null || settings.perInstance() ? null : current;
  }

  /** The change that stands for admitted calls of one key; null if their window is gone. */
  public @Nullable Change spending(long key, int calls) {
    return budget.spending(key, calls);
  }

  public Refusal refusal(long wait, @Nullable Object operation) {
    return new Refusal(
        settings.config().traits().error(),
        wait,
        operation instanceof String name ? name : "unknown",
        settings.description());
  }

  @Override
  public void clear() {
    Change change = budget.clear();
    Journal listener = journalIfShared();
    if (listener != null) {
      listener.record(this, change);
    }
  }

  @Override
  public void share(@Nullable Journal journal) {
    this.journal = journal;
  }

  @Override
  public void labelWith(Digest shared) {
    sharedDigest = shared;
  }

  @Override
  public boolean apply(Change change) {
    boolean fits =
        !settings.perInstance()
            && (change.kind() == Change.Kind.SPEND || change.kind() == Change.Kind.CLEAR);
    if (fits) {
      budget.apply(change);
    }
    return fits;
  }

  @Override
  public LimitStatus status() {
    return status("budget", budget.size(), settings.config().maxEntries());
  }

  @Override
  long admitted() {
    return budget.admitted();
  }

  @Override
  boolean isOfKind(LimitConfig other) {
    return other instanceof LimitConfig.Budget;
  }

  @Override
  void adopt(LimitConfig other, CallerResolver callers) {
    LimitConfig.Budget config = (LimitConfig.Budget) other;
    settings = Settings.of(config, callers);
    budget.setRule(ruleOf(config));
  }

  @Override
  void sweep() {
    budget.sweep();
    instanceKeys.sweep();
  }

  private static BudgetRule ruleOf(LimitConfig.Budget config) {
    return new BudgetRule(config.maxCalls(), nanos(config.windowMs()), config.maxEntries());
  }
}
