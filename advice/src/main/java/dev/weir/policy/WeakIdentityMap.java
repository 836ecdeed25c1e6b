package dev.weir.policy;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Maps the host's objects by identity without keeping them alive. The JDK has no such map, and one
 * built on its maps would allocate a key for every look-up. Reads need no lock: chains are
 * replaced, never changed.
 */
public final class WeakIdentityMap<V> {
  private static final int MIN_BUCKETS = 16;

  private static final class Key extends WeakReference<Object> {
    final int hash;

    Key(Object referent, ReferenceQueue<Object> queue) {
      super(referent, queue);
      hash = System.identityHashCode(referent);
    }
  }

  private record Node<V>(Key key, V value, @Nullable Node<V> next) {}

  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private volatile AtomicReferenceArray<Node<V>> buckets = new AtomicReferenceArray<>(MIN_BUCKETS);
  private int size;

  public @Nullable V get(Object key) {
    AtomicReferenceArray<Node<V>> current = buckets;
    int bucket = System.identityHashCode(key) & (current.length() - 1);
    for (Node<V> node = current.get(bucket); node != null; node = node.next()) {
      if (node.key().refersTo(key)) {
        return node.value();
      }
    }
    return null;
  }

  /** Returns the value that the key has afterwards. */
  public synchronized V putIfAbsent(Object key, V value) {
    V known = get(key);
    if (known != null) {
      return known;
    }
    dropCollected();
    link(new Key(key, collected), value, buckets);
    if (++size > buckets.length()) {
      resize(2 * buckets.length());
    }
    return value;
  }

  synchronized void sweep() {
    dropCollected();
    if (buckets.length() > MIN_BUCKETS && size < buckets.length() / 8) {
      resize(Math.max(MIN_BUCKETS, 4 * Integer.highestOneBit(size)));
    }
  }

  synchronized int size() {
    return size;
  }

  /** A chain is replaced in one write, since a reader must never find a gap. */
  private void dropCollected() {
    for (Object gone = collected.poll(); gone != null; gone = collected.poll()) {
      int bucket = ((Key) gone).hash & (buckets.length() - 1);
      Node<V> kept = null;
      for (Node<V> node = buckets.get(bucket); node != null; node = node.next()) {
        kept = gone.equals(node.key()) ? kept : new Node<>(node.key(), node.value(), kept);
      }
      buckets.set(bucket, kept);
      size--;
    }
  }

  private void resize(int length) {
    AtomicReferenceArray<Node<V>> resized = new AtomicReferenceArray<>(length);
    for (int i = 0; i < buckets.length(); i++) {
      for (Node<V> node = buckets.get(i); node != null; node = node.next()) {
        link(node.key(), node.value(), resized);
      }
    }
    buckets = resized;
  }

  private void link(Key key, V value, AtomicReferenceArray<Node<V>> into) {
    int bucket = key.hash & (into.length() - 1);
    into.set(bucket, new Node<>(key, value, into.get(bucket)));
  }
}
