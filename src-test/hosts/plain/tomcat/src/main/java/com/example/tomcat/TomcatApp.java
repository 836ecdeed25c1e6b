package com.example.tomcat;

import com.example.users.PageServlet;
import com.example.users.Pages;
import com.example.users.UserStore;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Realm;
import org.apache.catalina.Valve;
import org.apache.catalina.authenticator.BasicAuthenticator;
import org.apache.catalina.authenticator.FormAuthenticator;
import org.apache.catalina.authenticator.NonLoginAuthenticator;
import org.apache.catalina.connector.Request;
import org.apache.catalina.realm.CombinedRealm;
import org.apache.catalina.realm.JNDIRealm;
import org.apache.catalina.realm.LockOutRealm;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.tomcat.util.IntrospectionUtils;
import org.apache.tomcat.util.descriptor.web.LoginConfig;
import org.apache.tomcat.util.descriptor.web.SecurityCollection;
import org.apache.tomcat.util.descriptor.web.SecurityConstraint;

/**
 * Embedded Tomcat with container logins. {@code --remote-ip-valve} adds that valve, and {@code
 * -Dldap.url} the applications that use a directory.
 */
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
    tomcat.getEngine().setRealm(nest(new CombinedRealm(), new StoreRealm(users)));
    if (remoteIpValve) {
      tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    }
    addApplication("", new NonLoginAuthenticator());
    addApplication("/basic", new BasicAuthenticator());
    addApplication("/form", new FormAuthenticator());
    addApplication("/custom", new OwnFailurePage());
    FormAuthenticator latin = new FormAuthenticator();
    latin.setCharacterEncoding("ISO-8859-15");
    addApplication("/latin", latin);
    addBasic("/lockout", nest(new LockOutRealm(), new StoreRealm(users)));
    addForm("/lockout-form", nest(new LockOutRealm(), new StoreRealm(users)));
    addBasic(
        "/two",
        nest(new CombinedRealm(), new StoreRealm(users), new StoreRealm(UserStore.broken())));
    String directory = System.getProperty("ldap.url");
    if (directory != null) {
      addBasic("/ldap", directoryRealm(directory, 1));
      addForm("/ldap-form", directoryRealm(directory, 1));
      addBasic("/pooled", nest(new CombinedRealm(), directoryRealm(directory, 4)));
      addBasic(
          "/mixed", nest(new CombinedRealm(), directoryRealm(directory, 1), new StoreRealm(users)));
    }
    tomcat.start();
    System.out.println("listening on " + tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }

  private static Realm nest(CombinedRealm outer, Realm... members) {
    List.of(members).forEach(outer::addRealm);
    return outer;
  }

  /** It reads the user's entry for the roles, which the directory shows only to that user. */
  private static Realm directoryRealm(String url, int connections) {
    JNDIRealm realm = new JNDIRealm();
    realm.setConnectionURL(url);
    // As server.xml would set it, since early versions of Tomcat 9 have no pool.
    IntrospectionUtils.setProperty(realm, "connectionPoolSize", Integer.toString(connections));
    realm.setUserPattern("uid={0},dc=example");
    realm.setUserRoleName("employeeType");
    return realm;
  }

  private void addBasic(String path, Realm realm) {
    addApplication(path, new BasicAuthenticator()).setRealm(realm);
  }

  private void addForm(String path, Realm realm) {
    addApplication(path, new FormAuthenticator()).setRealm(realm);
  }

  private Context addApplication(String path, Valve authenticator) {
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
    return context;
  }

  private static final class OwnFailurePage extends FormAuthenticator {
    @Override
    protected void forwardToErrorPage(
        Request request, HttpServletResponse response, LoginConfig config) throws IOException {
      response.sendError(HttpServletResponse.SC_FORBIDDEN);
    }
  }
}
