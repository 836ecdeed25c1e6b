package com.example.routes.jetty;

import com.example.routes.common.Site;
import com.example.routes.servlet.Application;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.security.AbstractLoginService;
import org.eclipse.jetty.security.Constraint;
import org.eclipse.jetty.security.RolePrincipal;
import org.eclipse.jetty.security.SecurityHandler;
import org.eclipse.jetty.security.UserPrincipal;
import org.eclipse.jetty.security.authentication.BasicAuthenticator;
import org.eclipse.jetty.server.Server;

/** Jetty 12's ee10 with its own Basic login, and no error page: Jetty's clears the headers. */
public final class JettyApp {
  private JettyApp() {}

  public static void main(String[] args) throws Exception {
    SecurityHandler.PathMapped security = new SecurityHandler.PathMapped();
    security.put("/user/*", Constraint.ANY_USER);
    security.setAuthenticator(new BasicAuthenticator());
    security.setLoginService(new AnyUser());
    ServletContextHandler context = new ServletContextHandler(Site.CONTEXT);
    context.setSecurityHandler(security);
    context.addServletContainerInitializer(
        (classes, servlets) -> new Application(false).addTo(servlets));
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server.setHandler(context);
    server.start();
    Site.announce(server.getURI().getPort());
  }

  private static final class AnyUser extends AbstractLoginService {
    @Override
    protected List<RolePrincipal> loadRoleInfo(UserPrincipal user) {
      return List.of();
    }

    @Override
    protected UserPrincipal loadUserInfo(String name) {
      return new UserPrincipal(name, null) {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean authenticate(Object password) {
          return Site.isRight(password.toString());
        }
      };
    }
  }
}
