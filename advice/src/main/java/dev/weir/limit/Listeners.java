package dev.weir.limit;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who hears what happens in a lockout. They are called inside the host's calls. */
final class Listeners {
  private final Consumer<Lock> onLock;
  private volatile @Nullable Consumer<Change> onChange;

  Listeners(Consumer<Lock> onLock) {
    this.onLock = onLock;
  }

  void setOnChange(@Nullable Consumer<Change> onChange) {
    this.onChange = onChange;
  }

  /** If not, no change need be made up. */
  boolean hearChanges() {
    return onChange != null;
  }

  void changed(Change change) {
    Consumer<Change> current = onChange;
    if (current != null) {
      current.accept(change);
    }
  }

  void locked(Lock lock) {
    onLock.accept(lock);
  }
}
