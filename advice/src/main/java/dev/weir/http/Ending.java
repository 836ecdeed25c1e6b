package dev.weir.http;

import java.io.OutputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code report} of an arrival: the host calls it when the response has ended in any way. */
public final class Ending implements Consumer<@Nullable Object> {
  private static final MethodHandle ACCEPT = findAccept();

  private final Traffic traffic;
  private final OpenRequest request;
  private final @Nullable Object id;
  private final HostCall call;

  Ending(Traffic traffic, OpenRequest request, @Nullable Object id, HostCall call) {
    this.traffic = traffic;
    this.request = request;
    this.id = id;
    this.call = call;
  }

  @Override
  public void accept(@Nullable Object outcome) {
    traffic.end(id, call);
  }

  /** This callback as a host's own interface, whose one method takes one argument. */
  public Object as(Class<?> callback) {
    return MethodHandleProxies.asInterfaceInstance(callback, ACCEPT.bindTo(this));
  }

  /** A stream to put in place of a response's body, which calls this back when it is closed. */
  public OutputStream onClose(OutputStream body) {
    return new WatchedStream(body, this);
  }

  /** The arrival's method has thrown, after which a host may drop the connection without a word. */
  public void fail() {
    request.close();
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
