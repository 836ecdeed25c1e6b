package dev.weir.servers;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldif.LDIFException;
import dev.weir.harness.Ports;
import java.net.InetAddress;
import java.util.Hashtable;
import java.util.Map;
import javax.naming.AuthenticationException;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.directory.InitialDirContext;

/** An LDAP server on loopback that holds the {@link Users}. */
public final class Directory implements AutoCloseable {
  public static final String BASE = "dc=example";

  private final int port = Ports.free();
  private final InMemoryDirectoryServer server;

  public Directory() throws LDAPException, LDIFException {
    InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(BASE);
    config.setListenerConfigs(
        InMemoryListenerConfig.createLDAPConfig(
            "ldap", InetAddress.getLoopbackAddress(), port, null));
    server = new InMemoryDirectoryServer(config);
    server.add("dn: " + BASE, "objectClass: domain", "dc: example");
    for (String name : Users.NAMES) {
      server.add(
          "dn: " + entry(name),
          "objectClass: inetOrgPerson",
          "uid: " + name,
          "cn: " + name,
          "sn: " + name,
          "userPassword: " + Users.password(name));
    }
    server.startListening();
  }

  public static String entry(String name) {
    return "uid=" + name + "," + BASE;
  }

  /**
   * What an application does with a password, given the URL in the system property "directory".
   *
   * @throws NamingException if the directory is down
   */
  public static boolean accepts(String name, String password) throws NamingException {
    Map<String, String> bind =
        Map.of(
            Context.INITIAL_CONTEXT_FACTORY,
            "com.sun.jndi.ldap.LdapCtxFactory",
            Context.PROVIDER_URL,
            System.getProperty("directory"),
            Context.SECURITY_PRINCIPAL,
            entry(name),
            Context.SECURITY_CREDENTIALS,
            password);
    try {
      new InitialDirContext(new Hashtable<>(bind)).close();
      return true;
    } catch (AuthenticationException wrong) {
      return false;
    }
  }

  public String url() {
    return "ldap://127.0.0.1:" + port;
  }

  /** Drops every connection, and accepts none while {@code work} runs. */
  public void whileDown(Runnable work) throws LDAPException {
    server.shutDown(true);
    try {
      work.run();
    } finally {
      server.startListening();
    }
  }

  /** Keeps the open connections, and accepts no more while {@code work} runs. */
  public void whileFull(Runnable work) throws LDAPException {
    server.shutDown(false);
    try {
      work.run();
    } finally {
      server.startListening();
    }
  }

  @Override
  public void close() {
    server.shutDown(true);
  }
}
