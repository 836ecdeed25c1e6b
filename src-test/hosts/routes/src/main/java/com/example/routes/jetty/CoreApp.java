package com.example.routes.jetty;

import com.example.routes.common.Site;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Jetty 12's core: one handler, with no context and no servlet. */
public final class CoreApp extends Handler.Abstract {
  public static void main(String[] args) throws Exception {
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(new CoreApp());
    server.start();
    Site.announce(server.getURI().getPort());
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    Content.Sink.write(response, true, "core", callback);
    return true;
  }
}
