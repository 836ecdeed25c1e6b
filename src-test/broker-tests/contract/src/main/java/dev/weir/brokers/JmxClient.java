package dev.weir.brokers;

import dev.weir.harness.Exit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The JDK's JMX client. Each login has a JVM of its own, because RMI shares its sockets. */
final class JmxClient extends RMISocketFactory {
  private final String from;

  private JmxClient(String from) {
    this.from = from;
  }

  static void logIn(Login login, int port) throws IOException {
    Exit exit =
        Fork.of(JmxClient.class.getName())
            .args(login.from(), login.user(), login.password(), Integer.toString(port))
            .run();
    if (exit.code() != 0) {
      throw new IOException(exit.err());
    }
  }

  public static void main(String[] args) throws IOException {
    RMISocketFactory.setSocketFactory(new JmxClient(args[0]));
    JMXConnectorFactory.connect(
            new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + args[3] + "/jmxrmi"),
            Map.of(JMXConnector.CREDENTIALS, new String[] {args[1], args[2]}))
        .close();
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return new Socket(Relay.HOST, port, InetAddress.getByName(from), 0);
  }

  @Override
  public ServerSocket createServerSocket(int port) {
    throw new UnsupportedOperationException("a client does not listen");
  }
}
