package dev.weir.http;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A value for each request in progress, by the identity of an object of the host's. Stacks share no
 * place to keep a value with a request, and the application would see it there.
 *
 * <p>A value must not refer to its request, so that one which the host drops can be collected.
 */
public final class RequestMap<V> {
  private final Map<Key, V> values = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public @Nullable V get(@Nullable Object id) {
    return id == null ? null : values.get(new Key(id, null));
  }

  public void put(Object id, V value) {
    values.put(new Key(id, dropped), value);
  }

  public @Nullable V remove(@Nullable Object id) {
    return id == null ? null : values.remove(new Key(id, null));
  }

  void forEach(Consumer<V> action) {
    values.values().forEach(action);
  }

  /** Removes the values of the requests that have been collected, and hands each over. */
  public void removeDropped(Consumer<V> end) {
    for (Object key = dropped.poll(); key != null; key = dropped.poll()) {
      V value = values.remove(key);
      if (value != null) {
        end.accept(value);
      }
    }
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object id, @Nullable ReferenceQueue<Object> queue) {
      super(id, queue);
      hash = System.identityHashCode(id);
    }

    @Override
    public boolean equals(Object other) {
      Object id = get();
      return this == other || (id != null && other instanceof Key key && key.refersTo(id));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
