package com.example.tomcat;

import com.example.users.PageServlet;
import com.example.users.Pages;
import com.example.users.UserStore;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Valve;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.catalina.authenticator.FormAuthenticator;
import org.apache.catalina.authenticator.NonLoginAuthenticator;
import org.apache.catalina.connector.Request;
import org.apache.catalina.realm.CombinedRealm;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.apache.tomcat.util.descriptor.web.SecurityCollection;
import org.apache.tomcat.util.descriptor.web.SecurityConstraint;

/** Embedded Tomcat with container logins. {@code --remote-ip-valve} adds that valve. */
public final class TomcatApp {
  private final Tomcat tomcat = new Tomcat();
  private final UserStore users = new UserStore();
  private final Pages pages = new Pages(users);

  public static void main(String[] args) throws LifecycleException {
    new TomcatApp().serve(List.of(args).contains("--remote-ip-valve"));
  }

  private void serve(boolean remoteIpValve) throws LifecycleException {
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("acceptCount", "512");
    // The stock server.xml also nests its one realm in a combining one.
    CombinedRealm realm = new CombinedRealm();
    realm.addRealm(new StoreRealm(users));
    tomcat.getEngine().setRealm(realm);
    if (remoteIpValve) {
      tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    }
    addApplication("", new NonLoginAuthenticator());
    addApplication("/basic", new BasicAuthenticator());
    addApplication("/form", new FormAuthenticator());
    addApplication("/custom", new OwnFailurePage());
    tomcat.start();
    System.out.println("listening on " + tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }

  private void addApplication(String path, Valve authenticator) {
    Context context = tomcat.addContext(path, null);
    Tomcat.addServlet(context, "pages", new PageServlet(pages));
    context.addServletMappingDecoded("/", "pages");
    context.setLoginConfig(new LoginConfig(null, "example", "/login", "/failed"));
    context.getPipeline().addValve(authenticator);

    SecurityCollection guarded = new SecurityCollection();
    guarded.addPattern("/page");
    guarded.addPattern("/slow");
    SecurityConstraint constraint = new SecurityConstraint();
    constraint.addCollection(guarded);
    constraint.addAuthRole(StoreRealm.ROLE);
    context.addConstraint(constraint);
  }

  private static final class OwnFailurePage extends FormAuthenticator {
    @Override
    protected void forwardToErrorPage(
        Request request, HttpServletResponse response, LoginConfig config) throws IOException {
      response.sendError(HttpServletResponse.SC_FORBIDDEN);
    }
  }
}
