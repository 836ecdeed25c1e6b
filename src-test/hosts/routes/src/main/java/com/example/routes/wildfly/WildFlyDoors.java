package com.example.routes.wildfly;

import com.example.routes.common.Meter;
import com.example.routes.common.Site;
import com.example.routes.servlet.DoorServlet;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** The doors as a deployment. WildFly holds back the requests that come before it has started. */
@WebListener
public class WildFlyDoors implements ServletContextListener {
  @Override
  public void contextInitialized(ServletContextEvent event) {
    DoorServlet.addTo(event.getServletContext());
    Meter.start();
    Site.announce(Integer.getInteger("jboss.http.port"));
  }
}
