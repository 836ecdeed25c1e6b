package com.example.routes.jetty11;

import com.example.routes.common.Site;
import com.example.routes.servlet.Application;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;

/** Jetty 11, whose API is also that of 9.4 and 10. */
public final class Jetty11App {
  private Jetty11App() {}

  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    new ServletContextHandler(server, Site.CONTEXT).addEventListener(new Application(true));
    server.start();
    Site.announce(server.getURI().getPort());
  }
}
