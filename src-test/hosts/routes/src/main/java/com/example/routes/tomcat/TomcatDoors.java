package com.example.routes.tomcat;

import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import com.example.routes.servlet.DoorServlet;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;

/** The doors on Tomcat, which also speaks h2c. */
public final class TomcatDoors {
  private TomcatDoors() {}

  public static void main(String[] args) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    VirtualThreads.ifWanted().ifPresent(tomcat.getConnector().getProtocolHandler()::setExecutor);
    tomcat.getConnector().addUpgradeProtocol(new Http2Protocol());
    tomcat
        .addContext(Site.CONTEXT, null)
        .addServletContainerInitializer((classes, servlets) -> DoorServlet.addTo(servlets), null);
    tomcat.start();
    Site.announce(tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }
}
