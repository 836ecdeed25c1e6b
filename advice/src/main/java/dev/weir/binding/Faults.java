package dev.weir.binding;

import dev.weir.config.Term;
import dev.weir.expression.ExpressionException;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Counts the failures of one binding's expressions, and logs the first of each key. */
public final class Faults {
  private final String binding;
  private final Logger log;
  private final LongAdder count = new LongAdder();
  private final Set<String> loggedKeys = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String latest;
  private volatile boolean isBroken;

  Faults(String binding, Logger log) {
    this.binding = binding;
    this.log = log;
  }

  public long count() {
    return count.sum();
  }

  /** The last fault that was logged. */
  public @Nullable String latest() {
    return latest;
  }

  /** Whether it is a hook with a term that does not fit this version of its host. */
  public boolean isBroken() {
    return isBroken;
  }

  /** For what may be a mistake in the binding, but may as well be meant. */
  void warnOnce(String doubt) {
    if (loggedKeys.add(doubt)) {
      log.warn("binding {}: {}", binding, doubt);
    }
  }

  void add(String key, Throwable failure) {
    add(key, causeOf(failure));
  }

  void add(String key, String cause) {
    add(key, cause, "the gate stays shut");
  }

  void addOfHook(String key, Throwable failure, boolean isMisfit) {
    if (failure instanceof IOException && key.equals(Term.ANSWER.key())) {
      // The client has hung up on its refusal, which a server without a buffer reports at once.
      return;
    }
    isBroken |= isMisfit;
    add(key, causeOf(failure), isMisfit ? "such requests are left alone" : "the gate stays shut");
  }

  private void add(String key, String cause, String result) {
    count.increment();
    if (loggedKeys.add(key)) {
      String fault = "\"" + key + "\" failed: " + cause;
      latest = fault;
      log.error("binding {}: {} (logged once; " + result + ")", binding, fault);
    }
  }

  /** The message of a host's exception may quote a credential; Weir's own never do. */
  private static String causeOf(Throwable failure) {
    return failure instanceof ExpressionException
        ? String.valueOf(failure.getMessage())
        : "it threw " + failure.getClass().getName();
  }
}
