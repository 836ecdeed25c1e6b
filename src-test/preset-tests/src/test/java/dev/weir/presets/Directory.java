package dev.weir.presets;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.Attribute;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.OperationType;
import dev.weir.harness.Ports;
import java.net.InetAddress;

/** A real LDAP server on loopback, which refuses anonymous reads. */
public final class Directory implements AutoCloseable {
  private final int port = Ports.free();
  private final InMemoryDirectoryServer server;

  public Directory() throws LDAPException {
    var config = new InMemoryDirectoryServerConfig("dc=example");
    config.setListenerConfigs(
        InMemoryListenerConfig.createLDAPConfig(
            "ldap", InetAddress.getLoopbackAddress(), port, null));
    config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
    config.addAdditionalBindCredentials("cn=reader", "reader-password");
    config.setSchema(null);
    server = new InMemoryDirectoryServer(config);
    server.add("dc=example", new Attribute("objectClass", "domain"));
    start();
  }

  /** The JVM option by which a stock application finds it. */
  public String option() {
    return "-Dldap.url=ldap://127.0.0.1:" + port;
  }

  /** Adds a user whom no other store knows, with the address {@code NAME@example.org}. */
  public String newUser() throws LDAPException {
    String user = "ldap-" + Fresh.user();
    server.add(
        "uid=" + user + ",dc=example",
        new Attribute("objectClass", "person"),
        new Attribute("uid", user),
        new Attribute("mail", user + "@example.org"),
        new Attribute("employeeType", "user"),
        new Attribute("userPassword", Route.passwordOf(user)));
    return user;
  }

  public void start() throws LDAPException {
    server.startListening();
  }

  /** An outage, until the next {@link #start}. */
  @Override
  public void close() {
    server.shutDown(true);
  }
}
