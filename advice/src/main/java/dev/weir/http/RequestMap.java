package dev.weir.http;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value for each request in progress, by the identity of an object of the host's. Stacks share no
 * place to keep a value with a request, and the application would see it there. A look-up allocates
 * nothing, as it would with a key of the JDK's maps.
 *
 * <p>A value must not refer to its request, so that one which the host drops can be collected.
 */
final class RequestMap<V> {
  /** A chain is a few dozen long with a hundred thousand open requests. */
  private static final int CHAINS = 4096;

  /** Chains are never changed, but replaced. */
  private record Link<V>(WeakReference<Object> id, V value, @Nullable Link<V> next) {}

  private final AtomicReferenceArray<@Nullable Link<V>> chains = new AtomicReferenceArray<>(CHAINS);
  private final AtomicInteger size = new AtomicInteger();

  boolean isEmpty() {
    return size.get() == 0;
  }

  @Nullable V get(@Nullable Object id) {
    Link<V> link = id == null ? null : chains.get(indexOf(id));
    while (link != null && link.id().get() != id) {
      link = link.next();
    }
    return link == null ? null : link.value();
  }

  void put(Object id, V value) {
    WeakReference<Object> weak = new WeakReference<>(id);
    size.incrementAndGet();
    chains.updateAndGet(indexOf(id), next -> new Link<>(weak, value, next));
  }

  /** False if the value had been removed already. */
  boolean remove(@Nullable Object id, V value) {
    return id != null && removeAt(indexOf(id), value);
  }

  /** Removes these values and those of collected requests, and hands each over. */
  void removeIf(Predicate<V> test, Consumer<V> removed) {
    for (int index = 0; index < CHAINS && !isEmpty(); index++) {
      for (Link<V> link = chains.get(index); link != null; link = link.next()) {
        if ((link.id().get() == null || test.test(link.value())) && removeAt(index, link.value())) {
          removed.accept(link.value());
        }
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // A link is one place in one chain.
  private boolean removeAt(int index, V value) {
    while (true) {
      Link<V> first = chains.get(index);
      Link<V> found = first;
      while (found != null && found.value() != value) {
        found = found.next();
      }
      if (found == null) {
        return false;
      }
      Link<V> rest = found.next();
      for (Link<V> link = first; link != null && link != found; link = link.next()) {
        rest = new Link<>(link.id(), link.value(), rest);
      }
      if (chains.compareAndSet(index, first, rest)) {
        size.decrementAndGet();
        return true;
      }
    }
  }

  private static int indexOf(Object id) {
    return System.identityHashCode(id) & (CHAINS - 1);
  }
}
