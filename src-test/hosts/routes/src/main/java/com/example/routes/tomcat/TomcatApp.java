package com.example.routes.tomcat;

import com.example.routes.common.Site;
import com.example.routes.servlet.Application;
import com.example.routes.servlet.PageServlet;
import java.security.Principal;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.LifecycleState;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.catalina.realm.JNDIRealm;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.descriptor.web.ErrorPage;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.apache.tomcat.util.descriptor.web.SecurityCollection;
import org.apache.tomcat.util.descriptor.web.SecurityConstraint;

/** Tomcat with its own Basic login, behind the valve that rewrites the client's address. */
public final class TomcatApp {
  private TomcatApp() {}

  public static void main(String[] args) throws LifecycleException {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("acceptCount", "500");
    tomcat.getConnector().addUpgradeProtocol(new Http2Protocol());
    tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    Context context = tomcat.addContext(Site.CONTEXT, null);
    context.addServletContainerInitializer(
        (classes, servlets) -> new Application(false).addTo(servlets), null);
    ErrorPage errorPage = new ErrorPage();
    errorPage.setLocation(PageServlet.ERROR_PAGE);
    context.addErrorPage(errorPage);
    requireLogin(context);
    tomcat.start();
    Site.announce(tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }

  private static void requireLogin(Context context) {
    SecurityCollection pages = new SecurityCollection();
    pages.addPattern("/user/*");
    SecurityConstraint constraint = new SecurityConstraint();
    constraint.addCollection(pages);
    constraint.setAuthConstraint(true);
    constraint.addAuthRole("**");
    context.addConstraint(constraint);
    context.setLoginConfig(new LoginConfig("BASIC", "site", null, null));
    context.getPipeline().addValve(new BasicAuthenticator());
    context.setRealm(
        new JNDIRealm() {
          /** There is no directory to connect to: the method below answers for it. */
          @Override
          protected void startInternal() throws LifecycleException {
            setState(LifecycleState.STARTING);
          }

          @Override
          public Principal authenticate(String user, String password) {
            return Site.isRight(password) ? () -> user : null;
          }
        });
  }
}
