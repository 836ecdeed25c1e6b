package com.example.jetty;

import com.example.users.JavaxPageServlet;
import com.example.users.Pages;
import org.eclipse.jetty.ee8.nested.ServletConstraint;
import org.eclipse.jetty.ee8.security.Authenticator;
import org.eclipse.jetty.ee8.security.ConstraintMapping;
import org.eclipse.jetty.ee8.security.ConstraintSecurityHandler;
import org.eclipse.jetty.ee8.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.ee8.security.authentication.FormAuthenticator;
import org.eclipse.jetty.ee8.servlet.ServletContextHandler;
import org.eclipse.jetty.ee8.servlet.ServletHolder;
import org.eclipse.jetty.server.handler.ContextHandler;

/** An application on the older servlet API, for which Jetty has separate authenticators. */
final class LegacyApplication {
  private LegacyApplication() {}

  static ContextHandler withBasicLogin(Pages pages, String path) {
    return at(pages, path, new BasicAuthenticator());
  }

  static ContextHandler withFormLogin(Pages pages, String path) {
    return at(pages, path, new FormAuthenticator("/login", "/failed", false));
  }

  private static ContextHandler at(Pages pages, String path, Authenticator authenticator) {
    ServletConstraint anyUser = new ServletConstraint("user", ServletConstraint.ANY_AUTH);
    anyUser.setAuthenticate(true);
    ConstraintMapping guarded = new ConstraintMapping();
    guarded.setPathSpec("/page");
    guarded.setConstraint(anyUser);
    ConstraintSecurityHandler security = new ConstraintSecurityHandler();
    security.setAuthenticator(authenticator);
    security.addConstraintMapping(guarded);

    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);
    context.setContextPath(path);
    context.setSecurityHandler(security);
    context.addServlet(new ServletHolder(new JavaxPageServlet(pages)), "/");
    return context.getCoreContextHandler();
  }
}
