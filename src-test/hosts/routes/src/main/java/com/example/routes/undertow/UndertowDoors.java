package com.example.routes.undertow;

import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import com.example.routes.servlet.DoorServlet;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentManager;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletException;
import java.net.InetSocketAddress;

/** The doors on Undertow, which also speaks h2c. */
public final class UndertowDoors implements ServletContextListener {
  public static void main(String[] args) throws ServletException {
    DeploymentManager manager =
        Servlets.defaultContainer()
            .addDeployment(
                Servlets.deployment()
                    .setClassLoader(UndertowDoors.class.getClassLoader())
                    .setContextPath(Site.CONTEXT)
                    .setDeploymentName("doors")
                    .setExecutor(VirtualThreads.ifWanted().orElse(null))
                    .addListener(Servlets.listener(UndertowDoors.class)));
    manager.deploy();
    Undertow server =
        Undertow.builder()
            .addHttpListener(0, "127.0.0.1")
            .setServerOption(UndertowOptions.ENABLE_HTTP2, true)
            .setHandler(Handlers.path().addPrefixPath(Site.CONTEXT, manager.start()))
            .build();
    server.start();
    Site.announce(((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort());
  }

  @Override
  public void contextInitialized(ServletContextEvent event) {
    DoorServlet.addTo(event.getServletContext());
  }
}
