package dev.weir.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Exit;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.RedisServer;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ConnectionIT {
  private static final String CALLER = "203.0.113.7";
  private static final String PASSWORD = "correct-horse";
  private static final String STORE_PASSWORD = "throwaway";
  private static final String CREDENTIALS = "usernameEnv: 'WEIR_USER', passwordEnv: 'WEIR_PASS'";

  /** The user that the manual sets up. */
  private static final String[] ACL =
      ("--user default off --user weir on >"
              + PASSWORD
              + " ~weir:* +time +select +set +get +xadd +xread +xrange +zscan +xtrim +info +cluster|slots")
          .split(" ");

  @Test
  void anUnsetVariableStopsTheStart() {
    Exit exit = replica("url: 'redis://127.0.0.1:" + Ports.free() + "', " + CREDENTIALS).run();
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.err()).contains("cluster.passwordEnv", "unset").doesNotContain("\tat ");
  }

  @Test
  void withoutAClusterNoneOfItLoads() {
    try (Replica alone = new Replica(replica("").options("-verbose:class"))) {
      alone.lock(CALLER);
      assertThat(alone.process.stdout())
          .contains("dev.weir.policy.Limits")
          .doesNotContain("redis.clients", "dev.weir.agent.cluster");
    }
  }

  @Test
  @NeedsRedis
  void aWrongPasswordIsReportedButNotShown() {
    try (RedisServer redis = RedisServer.start(ACL);
        Replica replica =
            new Replica(
                replica("url: '" + redis.url() + "', " + CREDENTIALS)
                    .env("WEIR_PASS", "mistaken-horse"))) {
      replica.process.awaitOutput("disconnected (WRONGPASS");
      assertThat(replica.ask("wrong", CALLER, 20)).isEqualTo(10);
      assertThat(replica.process.output()).doesNotContain("mistaken-horse");
    }
  }

  @Test
  @NeedsRedis
  void tlsChecksBothSidesAndTheClientLeavesTheHostAlone() throws Exception {
    Path keys = certificateFor("ip:127.0.0.1");
    int port = Ports.free();
    String[] tls = {
      "--tls-port",
      "" + port,
      "--tls-ca-cert-file",
      pem(keys).toString(),
      "--tls-cert-file",
      pem(keys).toString(),
      "--tls-key-file",
      pem(keys).toString()
    };
    String[] options = (String.join("\n", tls) + "\n" + String.join("\n", ACL)).split("\n");
    String named = "url: 'rediss://127.0.0.1:" + port + "/3', " + CREDENTIALS;
    String unnamed = named.replace("127.0.0.1", "localhost");
    try (RedisServer unused = RedisServer.start(options);
        Replica first =
            new Replica(
                trusting(keys, named).options("-verbose:class", "-Dslf4j.provider=no.Such"));
        Replica second = new Replica(trusting(keys, named));
        Replica misled = new Replica(trusting(keys, unnamed))) {
      first.connected().lock(CALLER);
      second.awaitRefusal(CALLER);
      misled.process.awaitOutput("disconnected (No name matching localhost");
      assertThat(misled.refuses(CALLER)).isFalse();

      assertThat(first.process.stdout())
          .contains("redis.clients.jedis.Connection")
          .doesNotContain(
              "org.slf4j.LoggerFactory", "java.util.logging.LogManager ", "JmxMBeanServer");
      assertThat(first.process.stderr()).doesNotContain("SLF4J", PASSWORD, "disconnected");
    }
  }

  private static Jvm replica(String cluster) {
    return Replica.jvm()
        .agentConfig(Replica.config(cluster).replace(Replica.METRICS, ""))
        .env("WEIR_USER", "weir");
  }

  private static Jvm trusting(Path keys, String cluster) {
    return replica(cluster)
        .env("WEIR_PASS", PASSWORD)
        .options(
            "-Djavax.net.ssl.trustStore=" + keys,
            "-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD,
            "-Djavax.net.ssl.keyStore=" + keys,
            "-Djavax.net.ssl.keyStorePassword=" + STORE_PASSWORD);
  }

  private static Path certificateFor(String name) {
    Path keys = Scratch.directory().resolve("keys.p12");
    ProcessBuilder keytool =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "redis",
            "-dname",
            "CN=throwaway",
            "-ext",
            "san=" + name,
            "-keystore",
            keys.toString(),
            "-storepass",
            STORE_PASSWORD);
    try (RunningProcess process = RunningProcess.start(keytool)) {
      process.awaitExit().requireSuccess();
    }
    return keys;
  }

  /** The certificate and its key, as Redis reads them. */
  private static Path pem(Path keys) throws IOException, GeneralSecurityException {
    char[] password = STORE_PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(keys.toFile(), password);
    return Files.writeString(
        keys.resolveSibling("keys.pem"),
        pemBlock("CERTIFICATE", store.getCertificate("redis").getEncoded())
            + pemBlock("PRIVATE KEY", store.getKey("redis", password).getEncoded()));
  }

  private static String pemBlock(String label, byte[] content) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(content), label);
  }
}
