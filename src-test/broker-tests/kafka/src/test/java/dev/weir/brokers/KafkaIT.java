package dev.weir.brokers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Ports;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One node that is broker and controller, and signs in to itself as a cluster's nodes do. */
class KafkaIT extends LoginContract {
  private static final String NODE = "node";
  private static final String SCRAM = "SCRAM-SHA-256";
  private static final String PROPERTIES =
      """
      process.roles=broker,controller
      node.id=1
      log.dirs=%1$s
      listeners=BROKER://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d
      advertised.listeners=BROKER://127.0.0.1:%2$d
      listener.security.protocol.map=BROKER:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT
      inter.broker.listener.name=BROKER
      controller.listener.names=CONTROLLER
      controller.quorum.voters=1@127.0.0.1:%3$d
      sasl.mechanism.inter.broker.protocol=PLAIN
      sasl.mechanism.controller.protocol=PLAIN
      sasl.enabled.mechanisms=PLAIN
      listener.name.broker.sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256
      listener.name.broker.plain.sasl.jaas.config=%4$s
      listener.name.broker.scram-sha-256.sasl.jaas.config=%5$s
      listener.name.controller.plain.sasl.jaas.config=%4$s
      listener.name.broker.plain.sasl.server.callback.handler.class=dev.weir.brokers.KafkaHost
      listener.name.controller.plain.sasl.server.callback.handler.class=dev.weir.brokers.KafkaHost
      delegation.token.secret.key=secret
      connection.failed.authentication.delay.ms=0
      connections.max.reauth.ms=3600000
      num.network.threads=4
      log.cleaner.dedupe.buffer.size=2097152
      """;

  private final int port = Ports.free();
  private final int controllerPort = Ports.free();
  private final Login node = Login.right(Relay.HOST, NODE);
  private final Route plain = Route.of("PLAIN", login -> logIn(port, login, "PLAIN", ""));
  private final Route scram =
      Route.of(SCRAM, login -> logIn(port, login, SCRAM, "")).withoutPassword().withoutStore();

  @Override
  RunningProcess start() throws Exception {
    String properties =
        PROPERTIES.formatted(
            Scratch.directory(),
            port,
            controllerPort,
            jaas(node, "PLAIN", ""),
            jaas(node, SCRAM, ""));
    String file = Scratch.file("server.properties", properties).toString();
    Fork.of("kafka.tools.StorageTool")
        .args("format", "-c", file, "--cluster-id=" + Uuid.randomUuid())
        .run()
        .requireSuccess();
    RunningProcess host =
        Fork.of(KafkaHost.class.getName()).agentConfig(Fork.CONFIG).args(file).start();
    host.await("the broker", () -> Optional.of(port).filter(Ports::isListening));

    createScramUsers(List.of(NODE));
    createScramUsers(Login.USERS);
    return host;
  }

  @Override
  List<Route> routes() {
    return List.of(plain, scram);
  }

  @Test
  void guessersLockOutNoNode() {
    assertThatGuessersLockOutNoNode(plain, NODE);
    assertThatGuessersLockOutNoNode(scram, NODE);
  }

  @Test
  void aStoreThatDeniesThePasswordIsNotDown() {
    Login denied = Login.right(newLogin().from(), KafkaHost.DENIED);
    guess(plain, denied, MAX_ATTEMPTS);

    assertRefused(plain, denied);
  }

  @Test
  void aBrokerThatHasRunWithAnOldPasswordRejoins() {
    for (int i = 0; i <= MAX_ATTEMPTS; i++) {
      assertThat(scram.send(new Login(node.from(), NODE, "old"))).contains("invalid credentials");
    }

    assertAccepted(scram, node);
  }

  @Test
  void otherAccountsCountOnABrokersMachineToo() {
    Login owner = Login.right(node.from(), newAccount());
    assertAccepted(scram, owner);
    guess(scram, owner, MAX_ATTEMPTS);

    assertRefused(scram, owner);
  }

  @ParameterizedTest
  @MethodSource("routes")
  void anOpenSessionOutlastsALockoutAndBuysNoGuessAtAnotherName(Route route) throws IOException {
    Login owner = newLogin();
    Login neighbour = Login.right(owner.from(), newAccount());
    try (KafkaSession own = new KafkaSession(port, route.name(), owner);
        KafkaSession neighbours = new KafkaSession(port, route.name(), neighbour)) {
      guess(route, owner, MAX_ATTEMPTS);
      assertRefused(route, owner);

      assertAccepted(Route.of("its session", own), owner);
      assertRefused(Route.of("another's session", neighbours), owner);
    }
  }

  @Test
  void everyAccountOnTheControllersListenerIsANode() {
    assertThatGuessersLockOutNoNode(Route.of("controller", this::logInToController), "broker-2");
  }

  @Test
  void aClientMayStartBeforeItsUserExists() throws Exception {
    Login early = Login.right(newAddress(), "late");
    guess(scram, early, MAX_ATTEMPTS + 1);
    createScramUsers(List.of(early.user()));

    assertAccepted(scram, early);
  }

  @Test
  void guessesAtADelegationTokenCount() throws Exception {
    DelegationToken token;
    try (Admin admin = admin()) {
      token = admin.createDelegationToken().delegationToken().get();
    }
    Route route = Route.of("token", login -> logIn(port, login, SCRAM, "tokenauth=true"));
    Login holder = new Login(newAddress(), token.tokenInfo().tokenId(), token.hmacAsBase64String());
    Eventually.until("the broker has the token", () -> route.send(holder).equals(Route.ACCEPTED));
    Login guesser = new Login(newAddress(), holder.user(), holder.password());
    guess(route, guesser, MAX_ATTEMPTS);

    assertRefused(route, guesser);
    assertAccepted(route, holder);
  }

  /** Nine failures leave the address one permit, and these logins are all different. */
  @Test
  void aClientThatFindsNoPermitConnectsAgainByItself() throws Exception {
    Login neighbour = newLogin();
    guess(plain, neighbour, MAX_ATTEMPTS - 1);

    assertAllAccepted(
        IntStream.range(0, 4)
            .mapToObj(i -> Login.right(neighbour.from(), KafkaHost.SLOW + i))
            .<Callable<String>>map(login -> () -> plain.send(login))
            .toList());
  }

  @Test
  void thePresetDoesNothingInAClient() {
    Fork.assertThatWeirIsSilentIn(getClass(), Integer.toString(port), newAddress(), newAccount());
  }

  public static void main(String[] args) throws IOException {
    for (String mechanism : List.of("PLAIN", SCRAM)) {
      logIn(Integer.parseInt(args[0]), Login.right(args[1], args[2]), mechanism, "");
    }
  }

  private void createScramUsers(List<String> users) throws Exception {
    ScramCredentialInfo hash = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
    List<UserScramCredentialAlteration> changes = new ArrayList<>();
    users.forEach(
        user -> changes.add(new UserScramCredentialUpsertion(user, hash, Login.passwordOf(user))));
    try (Admin admin = admin()) {
      admin.alterUserScramCredentials(changes).all().get();
    }
    Login last = Login.right(newAddress(), users.get(users.size() - 1));
    Eventually.until("the broker has the users", () -> scram.send(last).equals(Route.ACCEPTED));
  }

  private Admin admin() {
    return Admin.create(settings("bootstrap.servers", Relay.HOST + ":" + port, node, "PLAIN", ""));
  }

  /** A consumer has no thread of its own, so it signs in exactly once. */
  private static void logIn(int port, Login login, String mechanism, String options)
      throws IOException {
    try (Relay relay = new Relay(login.from(), port);
        KafkaConsumer<String, String> consumer =
            new KafkaConsumer<>(
                settings("bootstrap.servers", relay.hostAndPort(), login, mechanism, options),
                new StringDeserializer(),
                new StringDeserializer())) {
      consumer.listTopics(Eventually.PATIENCE);
    }
  }

  private void logInToController(Login login) throws Exception {
    try (Relay relay = new Relay(login.from(), controllerPort);
        Admin admin =
            Admin.create(
                settings("bootstrap.controllers", relay.hostAndPort(), login, "PLAIN", ""))) {
      admin.describeCluster().clusterId().get();
    }
  }

  private static Map<String, Object> settings(
      String bootstrap, String address, Login login, String mechanism, String options) {
    return Map.ofEntries(
        Map.entry(bootstrap, address),
        Map.entry("security.protocol", "SASL_PLAINTEXT"),
        Map.entry("sasl.mechanism", mechanism),
        Map.entry("sasl.jaas.config", jaas(login, mechanism, options)),
        // So that a client is closed before it sends a wrong password again.
        Map.entry("reconnect.backoff.ms", "1000"),
        Map.entry("enable.metrics.push", "false"));
  }

  private static String jaas(Login login, String mechanism, String options) {
    Class<?> module = mechanism.equals(SCRAM) ? ScramLoginModule.class : PlainLoginModule.class;
    return "%s required username=\"%s\" password=\"%s\" %s;"
        .formatted(module.getName(), login.user(), login.password(), options);
  }
}
