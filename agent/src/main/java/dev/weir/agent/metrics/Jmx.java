package dev.weir.agent.metrics;

import dev.weir.agent.status.Status;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Registers the MBean once the host or a JMX client has made the platform's MBean server. Making it
 * here would fix the log manager and the server's builder before the host has chosen them.
 */
public final class Jmx {
  private static final String NAME = "dev.weir:type=Weir";

  /** Tells the platform's server from one that a host has made for itself. */
  private static final String PLATFORM_BEAN = "java.lang:type=Runtime";

  private final Supplier<Status> status;
  private @Nullable Runnable unregister;
  private boolean finished;

  public Jmx(Supplier<Status> status) {
    this.status = status;
  }

  public synchronized void registerIfPossible() {
    if (!finished) {
      unregister = Registration.attempt(this);
    }
  }

  public synchronized void close() {
    finished = true;
    if (unregister != null) {
      unregister.run();
    }
  }

  /** Apart, so that no JMX class is loaded while the host starts. */
  private static final class Registration {
    static @Nullable Runnable attempt(Jmx jmx) {
      try {
        for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
          if (server.isRegistered(new ObjectName(PLATFORM_BEAN))) {
            jmx.finished = true;
            server.registerMBean(new StatusBean(jmx.status), new ObjectName(NAME));
            return () -> undo(server);
          }
        }
        return null;
      } catch (JMException e) {
        throw new IllegalStateException("cannot register " + NAME, e);
      }
    }

    private static void undo(MBeanServer server) {
      try {
        server.unregisterMBean(new ObjectName(NAME));
      } catch (JMException ignored) {
        // The host has removed it already.
      }
    }
  }
}
