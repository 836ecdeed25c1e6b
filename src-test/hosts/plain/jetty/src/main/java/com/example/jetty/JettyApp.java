package com.example.jetty;

import com.example.users.PageServlet;
import com.example.users.Pages;
import com.example.users.UserStore;
import java.util.Locale;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.security.Authenticator;
import org.eclipse.jetty.security.Constraint;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.UserIdentity;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;

/** Embedded Jetty with container logins, which believes forwarding headers from anyone. */
public final class JettyApp {
  private final UserStore users = new UserStore();
  private final Pages pages = new Pages(users);

  public static void main(String[] args) throws Exception {
    new JettyApp().serve();
  }

  private void serve() throws Exception {
    Server server = new Server();
    HttpConfiguration http = new HttpConfiguration();
    http.addCustomizer(new ForwardedRequestCustomizer());
    ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
    connector.setHost("127.0.0.1");
    connector.setAcceptQueueSize(512);
    server.addConnector(connector);
    server.addBean(new StoreLoginService(users));
    server.setHandler(
        new ContextHandlerCollection(
            application("/", new BasicAuthenticator()),
            application("/basic", new BasicAuthenticator()),
            application("/form", new FormAuthenticator("/login", "/failed", false)),
            application("/custom", new OwnAuthenticator()),
            LegacyApplication.withBasicLogin(pages, "/ee8-basic"),
            LegacyApplication.withFormLogin(pages, "/ee8-form")));
    server.start();
    System.out.println("listening on " + connector.getLocalPort());
  }

  private ServletContextHandler application(String path, Authenticator authenticator) {
    SecurityHandler.PathMapped security = new SecurityHandler.PathMapped();
    security.setAuthenticator(authenticator);
    security.put("/page", Constraint.ANY_USER);
    security.put("/slow", Constraint.ANY_USER);
    ServletContextHandler context = new ServletContextHandler(path, ServletContextHandler.SESSIONS);
    context.setSecurityHandler(security);
    context.addServlet(new PageServlet(pages), "/");
    return context;
  }

  /** Accepts user names in any letter case. */
  private static final class OwnAuthenticator extends BasicAuthenticator {
    @Override
    public UserIdentity login(String user, Object password, Request request, Response response) {
      return super.login(user.toLowerCase(Locale.ROOT), password, request, response);
    }
  }
}
