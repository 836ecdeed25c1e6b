package dev.weir.brokers;

import static dev.weir.brokers.ArtemisClients.basic;
import static dev.weir.brokers.ArtemisClients.route;
import static dev.weir.brokers.ArtemisInstance.CLUSTER_USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.LDAPException;
import dev.weir.harness.Eventually;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ArtemisIT extends LoginContract {
  private static final String SASL_FAILED = "Client failed to authenticate using SASL";

  private final ArtemisInstance broker = new ArtemisInstance();
  private final Route core = route("CORE", broker.port, ArtemisClients::core);
  private final Route jolokia =
      route("Jolokia", broker.consolePort, basic("/console/jolokia/version"));
  private InMemoryDirectoryServer directory;

  @Override
  RunningProcess start() throws Exception {
    int port = Ports.free();
    InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig("dc=test");
    config.setListenerConfigs(
        InMemoryListenerConfig.createLDAPConfig(
            "ldap", InetAddress.getByName(Relay.HOST), port, null));
    config.addAdditionalBindCredentials("cn=broker", "secret");
    config.setSchema(null);
    directory = new InMemoryDirectoryServer(config);
    directory.add("dn: dc=test", "objectClass: domain");
    for (String user : Login.USERS) {
      directory.add(
          "dn: uid=" + user + ",dc=test",
          "objectClass: person",
          "uid: " + user,
          "title: amq",
          "userPassword: " + Login.passwordOf(user));
    }
    directory.startListening();
    // The console's own throttle would refuse the bystander.
    return broker.start(port, /* throttled= */ false);
  }

  @AfterAll
  void stopDirectory() {
    directory.close();
  }

  @Test
  void theConsolesOwnThrottleIsNamed() throws IOException {
    assumeTrue(ArtemisInstance.hasThrottle(), "this console has no throttle");
    ArtemisInstance stock = new ArtemisInstance();
    Route console = route("console form", stock.consolePort, ArtemisClients::consoleForm);
    Login owner = newLogin();
    try (RunningProcess server = stock.start(directory.getListenPort(), /* throttled= */ true)) {
      Eventually.until(
          "the throttle turns a guess away",
          () -> console.send(new Login(newAddress(), owner.user(), "guess")).contains("HTTP 429"));

      assertThat(WeirCommand.run("why", "" + server.pid(), "--account", owner.user()).out())
          .contains("The server's own lock", "-Dhawtio.authenticationThrottled=false");
    }
  }

  @Override
  List<Route> routes() {
    return List.of(
        core,
        route("OpenWire", broker.port, ArtemisClients::openWire),
        route("STOMP", broker.port, ArtemisClients::stomp),
        route("MQTT", broker.port, ArtemisClients::mqtt).refusing("Not authorized"),
        route("AMQP", broker.port, ArtemisClients::amqp).refusing(SASL_FAILED),
        route("AMQP with SCRAM", broker.scramPort, ArtemisClients::amqp)
            .refusing(SASL_FAILED)
            .withoutPassword()
            .withoutStore(),
        route("console form", broker.consolePort, ArtemisClients::consoleForm),
        route("console page", broker.consolePort, basic("/console/")),
        jolokia,
        Route.of("JMX", login -> JmxClient.logIn(login, broker.jmxPort)));
  }

  @Override
  void setStoreUp(boolean up) throws LDAPException {
    if (up) {
      directory.startListening();
    } else {
      directory.shutDown(true);
    }
  }

  @Test
  void guessersLockOutNoNode() {
    assertThatGuessersLockOutNoNode(core, CLUSTER_USER);
    assertThatGuessersLockOutNoNode(
        route("cluster handshake", broker.port, ArtemisClients::clusterHandshake)
            .refusing("Unable to authenticate cluster user"),
        CLUSTER_USER);
  }

  @Test
  void guessesAtALocalUserCountWhileTheDirectoryIsDown() throws LDAPException {
    setStoreUp(false);
    try {
      Iterator<String> users = ArtemisInstance.LOCAL_USERS.iterator();
      for (Route route : List.of(core, jolokia)) {
        Login guesser = Login.right(newAddress(), users.next());
        guess(route, guesser, MAX_ATTEMPTS);

        assertRefused(route, guesser);
      }
    } finally {
      setStoreUp(true);
    }
  }

  @Test
  void aWrongPasswordThatGetsInAsAGuestIsAGuess() {
    Route guests = route("guests", broker.guestPort, ArtemisClients::core);
    Login guesser = newLogin();
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
      assertAccepted(guests, new Login(guesser.from(), guesser.user(), "wrong-" + i));
    }

    assertRefused(guests, guesser);
  }
}
