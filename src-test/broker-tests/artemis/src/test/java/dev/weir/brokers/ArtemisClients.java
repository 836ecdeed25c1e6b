package dev.weir.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.harness.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Scanner;
import javax.jms.Connection;
import javax.jms.ConnectionFactory;
import javax.jms.JMSException;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.client.impl.ClientSessionFactoryInternal;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.persistence.impl.nullpm.NullStorageManager;
import org.apache.activemq.artemis.core.server.cluster.ActiveMQServerSideProtocolManagerFactory;
import org.apache.activemq.artemis.core.server.cluster.ClusterControl;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** A client for each of the broker's protocols. Each throws unless its login is accepted. */
final class ArtemisClients {
  private ArtemisClients() {}

  interface Client {
    void logIn(Login login, Relay broker) throws Exception;
  }

  static Route route(String name, int port, Client client) {
    return Route.of(
        name,
        login -> {
          try (Relay relay = new Relay(login.from(), port)) {
            client.logIn(login, relay);
          }
        });
  }

  static void core(Login login, Relay broker) throws Exception {
    try (ServerLocator locator = locator(broker);
        ClientSessionFactory factory = locator.createSessionFactory()) {
      factory.createSession(login.user(), login.password(), false, true, true, false, 1).close();
    }
  }

  /** What a node does when it joins the cluster. */
  static void clusterHandshake(Login login, Relay broker) throws Exception {
    ConfigurationImpl node = new ConfigurationImpl();
    node.setClusterUser(login.user()).setClusterPassword(login.password());
    try (ServerLocator locator = locator(broker)) {
      locator.setProtocolManagerFactory(
          ActiveMQServerSideProtocolManagerFactory.getInstance(locator, new NullStorageManager()));
      ClientSessionFactoryInternal factory =
          (ClientSessionFactoryInternal) locator.createSessionFactory();
      new ClusterControl(factory, new ActiveMQServerImpl(node)).authorize();
    }
  }

  private static ServerLocator locator(Relay broker) throws Exception {
    return ActiveMQClient.createServerLocator("tcp://" + broker.hostAndPort());
  }

  static void amqp(Login login, Relay broker) throws JMSException {
    jms(login, new JmsConnectionFactory("amqp://" + broker.hostAndPort()));
  }

  static void openWire(Login login, Relay broker) throws JMSException {
    jms(login, new ActiveMQConnectionFactory("tcp://" + broker.hostAndPort()));
  }

  private static void jms(Login login, ConnectionFactory factory) throws JMSException {
    try (Connection connection = factory.createConnection(login.user(), login.password())) {
      connection.start();
    }
  }

  static void mqtt(Login login, Relay broker) throws Exception {
    MqttConnectOptions options = new MqttConnectOptions();
    // Or it answers a failure by trying again in the older version.
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setUserName(login.user());
    options.setPassword(login.password().toCharArray());
    try (MqttClient client =
        new MqttClient(
            "tcp://" + broker.hostAndPort(), "client" + broker.port(), new MemoryPersistence())) {
      client.connect(options);
      client.disconnect(0);
    }
  }

  static void stomp(Login login, Relay broker) throws IOException {
    try (Socket socket = new Socket(InetAddress.getByName(Relay.HOST), broker.port())) {
      String connect = "CONNECT\naccept-version:1.2\nhost:test\nlogin:%s\npasscode:%s\n\n\0";
      socket
          .getOutputStream()
          .write(connect.formatted(login.user(), login.password()).getBytes(UTF_8));
      String frame = new Scanner(socket.getInputStream(), UTF_8).useDelimiter("\0").next();
      if (!frame.startsWith("CONNECTED")) {
        throw new IOException(frame);
      }
    }
  }

  static void consoleForm(Login login, Relay console) throws IOException {
    String json = "{\"username\":\"%s\",\"password\":\"%s\"}";
    require200(
        Http.at(console.port())
            .post("/console/auth/login", json.formatted(login.user(), login.password())));
  }

  static Client basic(String path) {
    return (login, console) ->
        require200(Http.at(console.port()).basic(login.user(), login.password()).get(path));
  }

  private static void require200(Http.Reply reply) throws IOException {
    if (reply.status() != 200) {
      throw new IOException("HTTP " + reply.status() + " " + reply.body());
    }
  }
}
