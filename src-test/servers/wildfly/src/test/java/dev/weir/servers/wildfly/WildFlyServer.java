package dev.weir.servers.wildfly;

import dev.weir.harness.Eventually;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.TestSources;
import dev.weir.harness.WildFly;
import dev.weir.servers.Directory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * WildFly's distribution on 127.0.0.1, with its users in LDAP and an application for each login.
 */
final class WildFlyServer {
  /** WildFly locks an account itself. At its default of 10, that would hide what Weir does. */
  static final int OWN_LOCK_AFTER = 15;

  private static final Duration START = Duration.ofMinutes(5);
  private static final String REALM =
      """
      <security-realms>
        <ldap-realm name="ldap" dir-context="ldap" direct-verification="true">
          <identity-mapping rdn-identifier="uid" search-base-dn="%s"/>
        </ldap-realm>
      """
          .formatted(Directory.BASE);
  private static final String PROTECTED =
      """
      <web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
        <security-constraint>
          <web-resource-collection><web-resource-name>page</web-resource-name><url-pattern>/page</url-pattern></web-resource-collection>
          <auth-constraint><role-name>**</role-name></auth-constraint>
        </security-constraint>
        <servlet><servlet-name>login</servlet-name><jsp-file>/login.jsp</jsp-file></servlet>
        <servlet-mapping><servlet-name>login</servlet-name><url-pattern>/login</url-pattern></servlet-mapping>
        <login-config>
          <auth-method>%s</auth-method>
          <form-login-config><form-login-page>/form.html</form-login-page><form-error-page>/failed.jsp</form-error-page></form-login-config>
        </login-config>
      </web-app>
      """;
  private static final String OWN_LOGIN =
      """
      <% try {
           request.login(request.getParameter("username"), request.getParameter("password"));
         } catch (ServletException failure) {
           response.setStatus(401);
         } %>
      """;
  private static final String DOOR =
      """
      <% boolean right = request.getParameter("password").equals("secret-of-" + request.getParameter("username"));
         response.setStatus(right ? 200 : 401); %>
      """;

  private static final String JAKARTA_SECURITY =
      """
      package shop;
      @jakarta.security.enterprise.authentication.mechanism.http.BasicAuthenticationMechanismDefinition
      @jakarta.security.enterprise.identitystore.LdapIdentityStoreDefinition(
          url = "%s", callerBaseDn = "%s", groupMemberOfAttribute = "")
      @jakarta.enterprise.context.ApplicationScoped
      @jakarta.servlet.annotation.WebServlet("/page")
      @jakarta.servlet.annotation.ServletSecurity(@jakarta.servlet.annotation.HttpConstraint(rolesAllowed = "**"))
      public class Page extends jakarta.servlet.http.HttpServlet {
        protected void doGet(jakarta.servlet.http.HttpServletRequest in, jakarta.servlet.http.HttpServletResponse out) {}
      }
      """;

  private WildFlyServer() {}

  static RunningProcess start(Path weirConfig, int port, Directory directory) throws IOException {
    WildFly wildFly = WildFly.of(Path.of(System.getProperty("server.home")));
    Path base = wildFly.base();
    configure(base.resolve("configuration/standalone.xml"), directory);
    deploy(base, "basic", "BASIC");
    deploy(base, "form", "FORM");
    deploy(base, "own", "BASIC");
    deployJakartaSecurity(wildFly.home(), base, directory);
    RunningProcess server =
        wildFly
            .jvm(port)
            .agentConfig(weirConfig)
            .options(
                "-Xmx512m",
                "-Dwildfly.elytron.realm.ldap.brute-force.max-failed-attempts=" + OWN_LOCK_AFTER,
                "--add-exports=java.naming/com.sun.jndi.ldap=ALL-UNNAMED")
            .start();
    Eventually.until(
        "WildFly starts", START, () -> !server.isAlive() || server.output().contains(") started"));
    server.awaitOutput(") started in");
    return server;
  }

  private static void configure(Path settings, Directory directory) throws IOException {
    Files.writeString(
        settings,
        Files.readString(settings)
            .replace("default-realm=\"ApplicationRealm\"", "default-realm=\"ldap\"")
            .replace("<realm name=\"ApplicationRealm\"", "<realm name=\"ldap\"")
            .replace("<security-realms>", REALM)
            .replace(
                "</tls>",
                "</tls><dir-contexts><dir-context name=\"ldap\" url=\"%s\" authentication-level=\"simple\"/></dir-contexts>"
                    .formatted(directory.url()))
            .replace(
                "</application-security-domains>\n        </subsystem>",
                "<application-security-domain name=\"stores\" security-domain=\"ApplicationDomain\" integrated-jaspi=\"false\"/>"
                    + "</application-security-domains></subsystem>")
            .replace("<http-listener ", "<http-listener proxy-address-forwarding=\"true\" "));
  }

  private static void deployJakartaSecurity(Path home, Path base, Directory directory)
      throws IOException {
    Path war = base.resolve("deployments/stores.war");
    Path classes = Files.createDirectories(war.resolve("WEB-INF/classes"));
    try (Stream<Path> files = Files.walk(home.resolve("modules/system/layers/base/jakarta"))) {
      List<String> apis = files.map(Path::toString).filter(file -> file.endsWith(".jar")).toList();
      TestSources.of(JAKARTA_SECURITY.formatted(directory.url(), Directory.BASE))
          .options("-cp", String.join(File.pathSeparator, apis))
          .compileInto(classes);
    }
    Files.writeString(
        war.resolve("WEB-INF/jboss-web.xml"),
        "<jboss-web><security-domain>stores</security-domain></jboss-web>");
    Files.createFile(war.resolveSibling("stores.war.dodeploy"));
  }

  private static void deploy(Path base, String name, String method) throws IOException {
    Path war = base.resolve("deployments/" + name + ".war");
    Files.createDirectories(war.resolve("WEB-INF"));
    Files.writeString(war.resolve("WEB-INF/web.xml"), PROTECTED.formatted(method));
    Files.writeString(war.resolve("page"), "page");
    Files.writeString(war.resolve("form.html"), "form");
    Files.writeString(war.resolve("failed.jsp"), "failed");
    Files.writeString(war.resolve("login.jsp"), OWN_LOGIN);
    Files.writeString(war.resolve("door.jsp"), DOOR);
    Files.createFile(war.resolveSibling(name + ".war.dodeploy"));
  }
}
