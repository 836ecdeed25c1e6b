package dev.weir.agent.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A queue that turns items away when it is full. The JDK's bounded queues all take a lock. */
public final class BoundedQueue<T> {
  private final LinkedTransferQueue<T> items = new LinkedTransferQueue<>();
  private final AtomicInteger size = new AtomicInteger();

  /** Adds the item, unless the queue already holds as many as {@code capacity}. */
  public boolean offer(T item, int capacity) {
    if (size.getAndUpdate(now -> now < capacity ? now + 1 : now) >= capacity) {
      return false;
    }
    items.add(item);
    return true;
  }

  /** Takes the oldest item, or returns null if none comes in time. */
  public @Nullable T poll(long millis) throws InterruptedException {
    T item = items.poll(millis, TimeUnit.MILLISECONDS);
    size.addAndGet(item == null ? 0 : -1);
    return item;
  }

  /** Takes the oldest items that are there now. */
  public List<T> drain(int most) {
    List<T> taken = new ArrayList<>();
    size.addAndGet(-items.drainTo(taken, most));
    return taken;
  }

  public int size() {
    return size.get();
  }
}
