package dev.weir.http;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The requests in progress that a limit covers, by the identity of an object of the host's.
 *
 * <p>Stacks share no place to keep a value with a request, and the application would see it there.
 * A request that the host drops without ending it has its places freed once it is collected.
 */
final class Visits {
  private final Map<Key, Visit> open = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

  boolean isEmpty() {
    return open.isEmpty();
  }

  @Nullable Visit get(@Nullable Object id) {
    return id == null ? null : open.get(new Key(id, null));
  }

  void add(Object id, Visit visit) {
    open.put(new Key(id, dropped), visit);
  }

  @Nullable Visit remove(@Nullable Object id) {
    return id == null ? null : open.remove(new Key(id, null));
  }

  void closeDropped() {
    for (Object key = dropped.poll(); key != null; key = dropped.poll()) {
      Visit visit = open.remove(key);
      if (visit != null) {
        visit.close();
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
