package com.example.jetty;

import com.example.users.Pages;
import java.io.IOException;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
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
final class LegacyApplication extends HttpServlet {
  static ContextHandler withBasicLogin(String path) {
    return at(path, new BasicAuthenticator());
  }

  static ContextHandler withFormLogin(String path) {
    return at(path, new FormAuthenticator("/login", "/failed", false));
  }

  private static ContextHandler at(String path, Authenticator authenticator) {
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
    context.addServlet(new ServletHolder(new LegacyApplication()), "/");
    return context.getCoreContextHandler();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      if (request.getServletPath().equals("/api-login")) {
        request.login(request.getParameter("user"), request.getParameter("password"));
      }
      boolean known = request.getRemoteUser() != null || request.isUserInRole("user");
      response.getWriter().print(known ? Pages.PRIVATE : "public");
    } catch (ServletException failed) {
      response.sendError(HttpServletResponse.SC_UNAUTHORIZED);
    }
  }
}
