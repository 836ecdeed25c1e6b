package com.example.routes.jetty11;

import com.example.routes.common.Site;
import com.example.routes.servlet.DoorServlet;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;

/** The doors on Jetty 9.4 to 11. */
public final class Jetty11Doors {
  private Jetty11Doors() {}

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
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
