package com.example.jetty9;

import com.example.users.Pages;
import com.example.users.UserStore;
import org.eclipse.jetty.security.Authenticator;
import org.eclipse.jetty.security.ConstraintMapping;
import org.eclipse.jetty.security.ConstraintSecurityHandler;
import org.eclipse.jetty.security.HashLoginService;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.security.authentication.FormAuthenticator;
import org.eclipse.jetty.server.ForwardedRequestCustomizer;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ContextHandlerCollection;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;
import org.eclipse.jetty.util.security.Constraint;
import org.eclipse.jetty.util.security.Credential;

/** Container logins on Jetty 9.4, 10 or 11, which believes forwarding headers from anyone. */
public final class OlderJettyApp {
  /** More than a test run asks for. */
  private static final int USERS = 20_000;

  private final UserStore users = new UserStore();
  private final Pages pages = new Pages(users);

  public static void main(String[] args) throws Exception {
    new OlderJettyApp().serve();
  }

  private void serve() throws Exception {
    Server server = new Server();
    HttpConnectionFactory http = new HttpConnectionFactory();
    http.getHttpConfiguration().addCustomizer(new ForwardedRequestCustomizer());
    ServerConnector connector = new ServerConnector(server, http);
    connector.setHost("127.0.0.1");
    connector.setAcceptQueueSize(512);
    server.addConnector(connector);
    server.addBean(loginService());
    server.setHandler(
        new ContextHandlerCollection(
            application("/", new BasicAuthenticator()),
            application("/basic", new BasicAuthenticator()),
            application("/form", new FormAuthenticator("/login", "/failed", false))));
    server.start();
    System.out.println("listening on " + connector.getLocalPort());
  }

  /** The one kind of login service whose API is the same in all three lines. */
  private HashLoginService loginService() {
    var known = new org.eclipse.jetty.security.UserStore();
    for (int i = 1; i <= USERS; i++) {
      String user = "user" + i;
      Credential stored =
          new Credential() {
            @Override
            public boolean check(Object password) {
              return users.check(user, (String) password);
            }
          };
      known.addUser(user, stored, new String[] {"user"});
    }
    HashLoginService service = new HashLoginService("example");
    service.setUserStore(known);
    return service;
  }

  private ServletContextHandler application(String path, Authenticator authenticator)
      throws ReflectiveOperationException {
    Constraint anyUser = new Constraint("user", Constraint.ANY_AUTH);
    anyUser.setAuthenticate(true);
    ConstraintSecurityHandler security = new ConstraintSecurityHandler();
    security.setAuthenticator(authenticator);
    for (String page : new String[] {"/page", "/slow"}) {
      ConstraintMapping guarded = new ConstraintMapping();
      guarded.setPathSpec(page);
      guarded.setConstraint(anyUser);
      security.addConstraintMapping(guarded);
    }
    ServletHolder servlet = new ServletHolder();
    servlet.setServlet(pageServlet());
    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);
    context.setContextPath(path);
    context.setSecurityHandler(security);
    context.addServlet(servlet, "/");
    return context;
  }

  // The type is javax's Servlet or Jakarta's, so this source cannot name it.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <S> S pageServlet() throws ReflectiveOperationException {
    String name = Server.getVersion().startsWith("11.") ? "PageServlet" : "JavaxPageServlet";
    return (S)
        Class.forName("com.example.users." + name).getConstructor(Pages.class).newInstance(pages);
  }
}
