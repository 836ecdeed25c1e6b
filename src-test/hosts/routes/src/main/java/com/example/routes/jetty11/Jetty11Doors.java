package com.example.routes.jetty11;

import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import com.example.routes.servlet.DoorServlet;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The doors on Jetty 9.4 to 11. */
public final class Jetty11Doors {
  private Jetty11Doors() {}

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    if (VirtualThreads.ARE_WANTED) {
      // This is also compiled against Jetty 9, which lacks the method.
      QueuedThreadPool.class
          .getMethod("setVirtualThreadsExecutor", Executor.class)
          .invoke(server.getThreadPool(), VirtualThreads.ifWanted().orElseThrow());
    }
    new ServletContextHandler(server, Site.CONTEXT)
        .addEventListener(
            new ServletContextListener() {
              @Override
              public void contextInitialized(ServletContextEvent event) {
                DoorServlet.addTo(event.getServletContext());
              }

              @Override
              public void contextDestroyed(ServletContextEvent event) {}
            });
    server.start();
    Site.announce(server.getURI().getPort());
  }
}
