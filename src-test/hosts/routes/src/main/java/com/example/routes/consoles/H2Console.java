package com.example.routes.consoles;

import com.example.routes.common.Site;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.startup.Tomcat;

/** H2's web console where Spring Boot puts it, with one database in memory. */
public final class H2Console {
  private H2Console() {}

  public static void main(String[] args) throws LifecycleException, SQLException {
    DriverManager.getConnection("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1", "sa", "right").close();
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Wrapper console =
        Tomcat.addServlet(
            tomcat.addContext("", null), "console", "org.h2.server.web.JakartaWebServlet");
    console.addInitParameter("properties", "null");
    console.addMapping("/h2-console/*");
    tomcat.start();
    Site.announce(tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }
}
