package dev.weir.servers.shiro;

import dev.weir.servers.Directory;
import java.io.IOException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.shiro.SecurityUtils;
import org.apache.shiro.authc.AuthenticationException;
import org.apache.shiro.authc.AuthenticationInfo;
import org.apache.shiro.authc.AuthenticationToken;
import org.apache.shiro.authc.BearerToken;
import org.apache.shiro.authc.ExpiredCredentialsException;
import org.apache.shiro.authc.SimpleAuthenticationInfo;
import org.apache.shiro.authc.UsernamePasswordToken;
import org.apache.shiro.config.Ini;
import org.apache.shiro.realm.AuthenticatingRealm;
import org.apache.shiro.realm.ldap.DefaultLdapRealm;
import org.apache.shiro.web.env.EnvironmentLoader;
import org.apache.shiro.web.env.IniWebEnvironment;
import org.apache.shiro.web.servlet.ShiroFilter;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;

/** Shiro on Tomcat: an application whose users are in LDAP, and others with other realms. */
public final class Shop extends HttpServlet {
  static final String TOKEN = "the-token";

  private static final String DIRECTORY =
      """
      ldap = %s
      ldap.userDnTemplate = %s
      ldap.contextFactory.url = %s
      """
          .formatted(
              DefaultLdapRealm.class.getName(),
              Directory.entry("{0}"),
              System.getProperty("directory"));
  private static final String PAGES =
      """
      [urls]
      /basic/** = noSessionCreation, authcBasic
      /bearer/** = noSessionCreation, authcBearer
      /own/** = anon
      /** = authc
      """;

  public static void main(String[] args) throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(Integer.parseInt(args[0]));
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getEngine().getPipeline().addValve(new RemoteIpValve());
    deploy(tomcat, "", DIRECTORY);
    deploy(tomcat, "/two-realms", DIRECTORY + "[users]\nstaff = only\n");
    deploy(tomcat, "/tokens", "tokens = " + Tokens.class.getName() + "\n");
    deploy(tomcat, "/signing-in", "store = " + Stores.SigningIn.class.getName() + "\n");
    deploy(tomcat, "/shut-out", "store = " + Stores.ShutOut.class.getName() + "\n");
    tomcat.start();
    System.out.println("listening");
    tomcat.getServer().await();
  }

  private static void deploy(Tomcat tomcat, String path, String realms) {
    Context context = tomcat.addContext(path, null);
    Ini ini = new Ini();
    ini.load("[main]\n" + realms + PAGES);
    IniWebEnvironment environment = new IniWebEnvironment();
    environment.setIni(ini);
    environment.setServletContext(context.getServletContext());
    environment.init();
    context
        .getServletContext()
        .setAttribute(EnvironmentLoader.ENVIRONMENT_ATTRIBUTE_KEY, environment);

    FilterDef filter = new FilterDef();
    filter.setFilterName("shiro");
    filter.setFilter(new ShiroFilter());
    context.addFilterDef(filter);
    FilterMap everywhere = new FilterMap();
    everywhere.setFilterName("shiro");
    everywhere.addURLPattern("/*");
    context.addFilterMap(everywhere);
    Tomcat.addServlet(context, "pages", new Shop());
    context.addServletMappingDecoded("/", "pages");
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getServletPath().equals("/own/login")) {
      try {
        SecurityUtils.getSubject()
            .login(
                new UsernamePasswordToken(
                    request.getParameter("username"), request.getParameter("password")));
      } catch (AuthenticationException failure) {
        response.setStatus(401);
      } catch (RuntimeException other) {
        if (request.getParameter("catchAll") == null) {
          throw other;
        }
        response.setStatus(500);
      }
    }
    response.getWriter().write("page");
  }

  /** A realm of bearer tokens. */
  public static final class Tokens extends AuthenticatingRealm {
    public Tokens() {
      setAuthenticationTokenClass(BearerToken.class);
    }

    @Override
    protected AuthenticationInfo doGetAuthenticationInfo(AuthenticationToken token) {
      if (token.getCredentials().toString().startsWith("expired")) {
        throw new ExpiredCredentialsException();
      }
      return new SimpleAuthenticationInfo("service", TOKEN, getName());
    }
  }
}
