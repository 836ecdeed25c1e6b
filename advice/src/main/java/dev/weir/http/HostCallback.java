package dev.weir.http;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code report} of a hook, which the host calls when something has ended in any way. */
public final class HostCallback implements Consumer<@Nullable Object> {
  private static final MethodHandle ACCEPT = findAccept();

  private final Runnable action;

  HostCallback(Runnable action) {
    this.action = action;
  }

  @Override
  public void accept(@Nullable Object outcome) {
    action.run();
  }

  /** This callback as a host's own interface, whose one method takes one argument. */
  public Object as(Class<?> callback) {
    return MethodHandleProxies.asInterfaceInstance(callback, ACCEPT.bindTo(this));
  }

  private static MethodHandle findAccept() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Consumer.class, "accept", MethodType.methodType(void.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("accept", e);
    }
  }
}
