package com.example.routes.jetty;

import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import com.example.routes.servlet.DoorServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The doors on Jetty 12, which also speaks h2c. */
public final class JettyDoors {
  private JettyDoors() {}

  public static void main(String[] args) throws Exception {
    QueuedThreadPool threads = new QueuedThreadPool();
    VirtualThreads.ifWanted().ifPresent(threads::setVirtualThreadsExecutor);
    Server server = new Server(threads);
    ServerConnector connector =
        new ServerConnector(
            server, new HttpConnectionFactory(), new HTTP2CServerConnectionFactory());
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    ServletContextHandler context = new ServletContextHandler(Site.CONTEXT);
    context.addServletContainerInitializer((classes, servlets) -> DoorServlet.addTo(servlets));
    server.setHandler(context);
    server.start();
    Site.announce(connector.getLocalPort());
  }
}
