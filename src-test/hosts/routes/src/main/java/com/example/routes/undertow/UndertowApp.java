package com.example.routes.undertow;

import com.example.routes.common.Site;
import com.example.routes.servlet.Application;
import com.example.routes.servlet.PageServlet;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.api.DeploymentManager;
import io.undertow.servlet.api.ServletContainerInitializerInfo;
import io.undertow.servlet.util.ImmediateInstanceFactory;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletException;
import java.net.InetSocketAddress;
import java.util.Set;

/** Undertow's servlet container, behind the handler that believes X-Forwarded-For. */
public final class UndertowApp {
  private UndertowApp() {}

  public static void main(String[] args) throws ServletException {
    System.setProperty("io.undertow.ajp.AJP_SECRET", "shared");
    ServletContainerInitializer application =
        (classes, servlets) -> new Application(true).addTo(servlets);
    DeploymentInfo deployment =
        Servlets.deployment()
            .setClassLoader(UndertowApp.class.getClassLoader())
            .setContextPath(Site.CONTEXT)
            .setDeploymentName("site")
            .addErrorPage(Servlets.errorPage(PageServlet.ERROR_PAGE))
            .addServletContainerInitializer(
                new ServletContainerInitializerInfo(
                    application.getClass(), new ImmediateInstanceFactory<>(application), Set.of()));
    DeploymentManager manager = Servlets.defaultContainer().addDeployment(deployment);
    manager.deploy();
    Undertow server =
        Undertow.builder()
            .addHttpListener(0, "127.0.0.1")
            .addAjpListener(0, "127.0.0.1")
            .setHandler(
                Handlers.proxyPeerAddress(
                    Handlers.path().addPrefixPath(Site.CONTEXT, manager.start())))
            .build();
    server.start();
    System.out.println("AJP on " + port(server, 1));
    Site.announce(port(server, 0));
  }

  private static int port(Undertow server, int listener) {
    return ((InetSocketAddress) server.getListenerInfo().get(listener).getAddress()).getPort();
  }
}
