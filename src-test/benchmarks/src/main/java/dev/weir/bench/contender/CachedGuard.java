package dev.weir.bench.contender;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Function;

/** The usual way to key a library's limiter: one for each caller, in a bounded Caffeine cache. */
final class CachedGuard<L> implements Guard {
  /** A library's limiters under one rule. Waits are milliseconds, and zero means admitted. */
  interface Library<L> {
    L create();

    long spend(L limiter);

    /** The wait that {@link #spend} would give. */
    long peek(L limiter);
  }

  private final Host host = new Host();
  private final Form.KeyReader addresses;
  private final Library<L> lockouts;
  private final Library<L> budgets;
  private final Function<Object, L> newLockout;
  private final Function<Object, L> newBudget;
  private final Cache<Object, L> failures;
  private final Cache<Object, L> windows;
  private final boolean perAddressOnly;
  private final L sharedBudget;

  CachedGuard(Form form, Rules rules, Library<L> lockouts, Library<L> budgets) {
    this.lockouts = lockouts;
    this.budgets = budgets;
    perAddressOnly = rules.perAddressOnly();
    addresses = form.keyReader();
    newLockout = key -> lockouts.create();
    newBudget = key -> budgets.create();
    failures = Caffeine.newBuilder().maximumSize(rules.cap()).build();
    windows = Caffeine.newBuilder().maximumSize(rules.cap()).build();
    sharedBudget = budgets.create();
  }

  @Override
  public long login(Request request) {
    Object address = addresses.read(request);
    L limiter = failures.getIfPresent(address);
    long wait = limiter == null ? 0 : lockouts.peek(limiter);
    if (wait > 0) {
      return wait;
    }
    long verdict = host.login(request);
    if (verdict == WRONG) {
      lockouts.spend(failures.get(address, newLockout));
    } else if (limiter != null) {
      failures.invalidate(address);
    }
    return verdict;
  }

  @Override
  public long call(Request request) {
    Object key = perAddressOnly ? addresses.read(request) : CallKey.of(request, addresses);
    long wait = budgets.spend(windows.get(key, newBudget));
    return wait > 0 ? wait : host.call(request);
  }

  @Override
  public long shared(Request request) {
    long wait = budgets.spend(sharedBudget);
    return wait > 0 ? wait : host.shared(request);
  }

  static long waitMillis(long nanos) {
    return Math.max(1, nanos / 1_000_000);
  }
}
