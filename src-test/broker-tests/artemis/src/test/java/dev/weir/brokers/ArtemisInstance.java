package dev.weir.brokers;

import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The distribution's broker and console. Local users come first, then those of a directory. */
final class ArtemisInstance {
  static final String CLUSTER_USER = "cluster";
  static final List<String> LOCAL_USERS = List.of("local0", "local1");

  private static final Path HOME = Path.of(System.getProperty("artemis.distribution"));
  private static final String BROKER =
      """
      <configuration xmlns="urn:activemq"><core xmlns="urn:activemq:core">
        <persistence-enabled>false</persistence-enabled>
        <security-invalidation-interval>1000</security-invalidation-interval>
        <cluster-user>cluster</cluster-user>
        <cluster-password>right-cluster</cluster-password>
        <connectors><connector name="self">tcp://127.0.0.1:%1$d</connector></connectors>
        <acceptors>
          <acceptor name="all">tcp://127.0.0.1:%1$d</acceptor>
          <acceptor name="guests">tcp://127.0.0.1:%2$d?securityDomain=guests</acceptor>
          <acceptor name="scram">tcp://127.0.0.1:%3$d?protocols=AMQP;saslMechanisms=SCRAM-SHA-256;\
      saslLoginConfigScope=scram;securityDomain=afterScram</acceptor>
        </acceptors>
        <cluster-connections><cluster-connection name="cluster">
          <connector-ref>self</connector-ref>
        </cluster-connection></cluster-connections>
        <security-settings><security-setting match="#">
          <permission type="createNonDurableQueue" roles="amq"/>
          <permission type="createAddress" roles="amq"/>
          <permission type="consume" roles="amq"/>
        </security-setting></security-settings>
      </core></configuration>
      """;
  private static final String MANAGEMENT =
      """
      <management-context xmlns="http://activemq.apache.org/schema">
        <connector connector-host="127.0.0.1" connector-port="%d"/>
      </management-context>
      """;
  private static final String LOGIN =
      """
      activemq {
        %1$s.PropertiesLoginModule sufficient %2$s.user="local.properties" %2$s.role="roles.properties";
        %1$s.LDAPLoginModule required initialContextFactory=com.sun.jndi.ldap.LdapCtxFactory
          connectionURL="ldap://127.0.0.1:%3$d" authentication=simple connectionProtocol=s
          connectionUsername="cn=broker" connectionPassword=secret
          userBase="dc=test" userSearchMatching="(uid={0})" userRoleName=title;
      };
      guests {
        %1$s.PropertiesLoginModule sufficient %2$s.user="all.properties" %2$s.role="roles.properties";
        %1$s.GuestLoginModule sufficient;
      };
      scram {
        %1$s.SCRAMPropertiesLoginModule required %2$s.user="all.properties" %2$s.role="roles.properties";
      };
      afterScram { %1$s.SCRAMLoginModule required; };
      """;

  final int port = Ports.free();
  final int guestPort = Ports.free();
  final int scramPort = Ports.free();
  final int consolePort = Ports.free();
  final int jmxPort = Ports.free();
  private final Path instance = Scratch.directory();
  private final Path etc = instance.resolve("etc");

  /** The console's own throttle came with Hawtio 4. */
  static boolean hasThrottle() throws IOException {
    try (Stream<Path> files = Files.walk(HOME.resolve("web"))) {
      return files.anyMatch(file -> file.toString().contains("hawtio-system-4"));
    }
  }

  RunningProcess start(int ldapPort, boolean throttled) throws IOException {
    artemis()
        .args(
            "create", instance.toString(), "--silent", "--no-autotune", "--nio", "--require-login")
        .args("--user=unused", "--password=unused")
        .args("--http-host=127.0.0.1", "--http-port=" + consolePort)
        .run()
        .requireSuccess();
    write("broker.xml", BROKER.formatted(port, guestPort, scramPort));
    write("management.xml", MANAGEMENT.formatted(jmxPort));
    String modules = "org.apache.activemq.artemis.spi.core.security.jaas";
    write(
        "login.config", LOGIN.formatted(modules, "org.apache.activemq.jaas.properties", ldapPort));
    write("local.properties", entries(LOCAL_USERS));
    write("all.properties", entries(Login.USERS));
    write("roles.properties", "amq=" + String.join(",", LOCAL_USERS));

    // The console runs on Jetty, whose preset must not count its logins again.
    RunningProcess broker =
        artemis()
            .agentConfig(Fork.CONFIG)
            .options(
                "-Dartemis.instance=" + instance,
                "-Djava.io.tmpdir=" + instance.resolve("tmp"),
                "-Djava.rmi.server.hostname=127.0.0.1",
                "-Djava.security.auth.login.config=" + etc.resolve("login.config"),
                "-Dhawtio.realm=activemq",
                "-Dhawtio.offline=true",
                "-Dhawtio.disableProxy=true",
                "-Dhawtio.role=*",
                "-Dhawtio.roles=*",
                "-Dhawtio.authenticationThrottled=" + throttled)
            .args("run")
            .start();
    broker.awaitOutput("AMQ241001");
    return broker;
  }

  private static String entries(List<String> users) {
    return users.stream()
        .map(user -> user + "=" + Login.passwordOf(user))
        .collect(Collectors.joining("\n"));
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(etc.resolve(name), text);
  }

  private static Jvm artemis() {
    return Jvm.mainClass(
            "org.apache.activemq.artemis.boot.Artemis", HOME.resolve("lib/artemis-boot.jar"))
        .options("-Xmx512m", "-Dartemis.home=" + HOME);
  }
}
