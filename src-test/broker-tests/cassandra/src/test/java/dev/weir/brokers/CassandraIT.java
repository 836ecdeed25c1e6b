package dev.weir.brokers;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import dev.weir.harness.Eventually;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

class CassandraIT extends LoginContract {
  private static final Login ADMIN = new Login(Relay.HOST, "cassandra", "cassandra");
  private static final String YAML =
      """
      authenticator: PasswordAuthenticator
      credentials_validity: 0ms
      partitioner: org.apache.cassandra.dht.Murmur3Partitioner
      endpoint_snitch: SimpleSnitch
      commitlog_sync: periodic
      commitlog_sync_period: 10s
      listen_address: 127.0.0.1
      rpc_address: 127.0.0.1
      native_transport_port: %1$d
      storage_port: %2$d
      seed_provider:
        - class_name: org.apache.cassandra.locator.SimpleSeedProvider
          parameters: [{ seeds: "127.0.0.1:%2$d" }]
      """;
  private static final String JAAS =
      "Roles { org.apache.cassandra.auth.CassandraLoginModule required; };";

  /** What Cassandra needs of those in its jvm17-server.options. */
  private static final String OPENED =
      """
      java.base/java.io java.base/java.lang java.base/java.lang.reflect java.base/java.nio
      java.base/java.util java.base/java.util.concurrent java.base/java.util.concurrent.atomic
      java.base/jdk.internal.misc java.base/jdk.internal.ref java.base/sun.nio.ch
      java.management/com.sun.jmx.remote.security java.management.rmi/com.sun.jmx.remote.internal.rmi
      java.rmi/sun.rmi.registry java.rmi/sun.rmi.server jdk.unsupported/sun.misc
      """;

  private final int port = Ports.free();
  private final int jmxPort = Ports.free();
  private final int jmxFilePort = Ports.free();
  private final Route cql = Route.of("CQL", login -> execute(login, List.of()));

  @Override
  RunningProcess start() throws IOException {
    StringBuilder passwords = new StringBuilder();
    List<String> roles = new ArrayList<>();
    for (String user : Login.USERS) {
      passwords.append(user + " " + Login.passwordOf(user) + "\n");
      roles.add(
          "CREATE ROLE %s WITH LOGIN = true AND PASSWORD = '%s'"
              .formatted(user, Login.passwordOf(user)));
    }
    RunningProcess host = jvm(Scratch.file("jmx.password", passwords.toString())).start();
    host.awaitOutput("Created default superuser role");
    host.awaitOutput("\nready");
    execute(ADMIN, roles);
    return host;
  }

  private Jvm jvm(Path jmxPasswords) {
    Path yaml = Scratch.file("cassandra.yaml", YAML.formatted(port, Ports.free()));
    Jvm jvm =
        Fork.of(CassandraHost.class.getName())
            .agentConfig(Fork.CONFIG)
            .args(Integer.toString(jmxFilePort), jmxPasswords.toString())
            .options(
                "-Dcassandra-foreground=true",
                "-Dcassandra.config=" + yaml.toUri(),
                "-Dcassandra.storagedir=" + Scratch.directory(),
                "-Dcassandra.superuser_setup_delay_ms=0",
                "-Dcassandra.skip_wait_for_gossip_to_settle=0",
                "-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4",
                "-Dcassandra.jmx.local.port=" + jmxPort,
                "-Dcassandra.jmx.remote.login.config=Roles",
                "-Dcom.sun.management.jmxremote.authenticate=true",
                "-Djava.security.auth.login.config=" + Scratch.file("jaas.config", JAAS));
    for (String opened : OPENED.split("\\s+")) {
      jvm.options("--add-opens=" + opened + "=ALL-UNNAMED");
    }
    return jvm;
  }

  @Override
  List<Route> routes() {
    return List.of(
        cql,
        Route.of("JMX", login -> JmxClient.logIn(login, jmxPort)),
        Route.of("JMX password file", login -> JmxClient.logIn(login, jmxFilePort)).withoutStore());
  }

  private void execute(Login login, List<String> statements) throws IOException {
    DriverConfigLoader config =
        DriverConfigLoader.programmaticBuilder()
            .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Eventually.PATIENCE)
            .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, Eventually.PATIENCE)
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Eventually.PATIENCE)
            .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
            .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
            .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
            .build();
    try (Relay relay = new Relay(login.from(), port);
        CqlSession session =
            CqlSession.builder()
                .withConfigLoader(config)
                .addContactPoint(relay.address())
                .withLocalDatacenter("datacenter1")
                .withAuthCredentials(login.user(), login.password())
                .build()) {
      statements.forEach(session::execute);
    }
  }
}
