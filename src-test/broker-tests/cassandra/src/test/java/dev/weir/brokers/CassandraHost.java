package dev.weir.brokers;

import java.io.IOException;
import org.apache.cassandra.auth.AuthProperties;
import org.apache.cassandra.db.ConsistencyLevel;
import org.apache.cassandra.service.CassandraDaemon;
import org.apache.cassandra.utils.JMXServerUtils;

/** Cassandra, with a second JMX port whose users are in a password file. */
final class CassandraHost {
  public static void main(String[] args) throws IOException {
    CassandraDaemon.main(new String[0]);
    System.clearProperty("cassandra.jmx.remote.login.config");
    System.setProperty("com.sun.management.jmxremote.password.file", args[1]);
    JMXServerUtils.createJMXServer(Integer.parseInt(args[0]), true);
    System.out.println("ready");
    // One node cannot give three answers: the roles table is as if its replicas were down.
    StoreSwitch.listen(
        up ->
            AuthProperties.instance.setReadConsistencyLevel(
                up ? ConsistencyLevel.ONE : ConsistencyLevel.THREE));
  }
}
