package dev.weir.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.Ports;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.harness.Scratch;
import dev.weir.harness.WeirCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The examples that guard other people's software with {@code logins} alone. */
@Tag("long")
class LoginExamplesIT {
  private static final int ATTEMPTS = 10;

  @Test
  void h2Console() {
    Jvm jvm =
        Jvm.jar(Site.jar("consoles"))
            .options("-Dh2.delayWrongPasswordMin=0")
            .agentConfig(Project.file("examples/h2-console.json"));
    try (Site site = new Site(jvm, "")) {
      Http owner = site.local().forwardedFor("198.18.0.1");
      assertThat(h2(owner, "login.do", "right").body()).contains("<frameset");
      assertThat(h2(owner, "test.do", "right").body()).contains("Test successful");

      for (int i = 1; i <= ATTEMPTS; i++) {
        String page = i % 2 == 0 ? "test.do" : "login.do";
        Reply reply = h2(site.local().forwardedFor("198.18." + i + ".1"), page, "guess" + i);
        assertThat(reply.body()).contains("Wrong user name or password");
      }
      Http stranger = site.local().forwardedFor("198.19.0.1");
      assertThat(h2(stranger, "login.do", "right").status()).isEqualTo(429);
      assertThat(h2(owner, "login.do", "right").body()).contains("<frameset");
      assertThat(status(site.process)).doesNotContain("/login.do\" has", "/test.do\" has");
    }
  }

  private static Reply h2(Http client, String page, String password) {
    String welcome = client.get("/h2-console/").body();
    String session =
        Pattern.compile("jsessionid=\\w+").matcher(welcome).results().findFirst().get().group();
    return client.postForm(
        "/h2-console/" + page + "?" + session,
        "driver=org.h2.Driver&url=jdbc%3Ah2%3Amem%3Ashop&user=sa&password=" + password);
  }

  @Test
  void hawtioInArtemis() throws IOException {
    Path broker = Scratch.directory();
    int port = Ports.free();
    String options =
        "--silent --user admin --password right --require-login --no-autotune --nio"
            + " --host 127.0.0.1 --http-host 127.0.0.1 --http-port %d --default-port %d"
            + " --no-amqp-acceptor --no-mqtt-acceptor --no-stomp-acceptor --no-hornetq-acceptor";
    artemis()
        .args("create", broker.toString())
        .args(options.formatted(port, Ports.free()).split(" "))
        .run()
        .requireSuccess();
    Jvm jvm =
        artemis()
            .options(
                "-Dartemis.instance=" + broker,
                "-Djava.io.tmpdir=" + Files.createDirectories(broker.resolve("tmp")),
                "-Djava.security.auth.login.config=" + broker.resolve("etc/login.config"),
                "-Dhawtio.realm=activemq",
                "-Dhawtio.roles=amq",
                "-Dhawtio.offline=true",
                "-Dhawtio.disableProxy=true",
                "-Dhawtio.rolePrincipalClasses=org.apache.activemq.artemis.spi.core.security.jaas.RolePrincipal")
            .agentConfig(Project.file("examples/hawtio.json"));
    try (RunningProcess server = jvm.args("run").start()) {
      server.awaitOutput("Artemis Console available");
      Http owner = Http.at(port).forwardedFor("198.18.0.1");
      Http guesser = Http.at(port).forwardedFor("198.19.0.1");
      assertThat(hawtio(owner, "admin", "right").status()).isEqualTo(200);

      // An address's first failure at each account costs two of its eleven strikes.
      for (int i = 0; i < 3; i++) {
        assertThat(hawtio(guesser, "user" + i, "guess").status()).isEqualTo(403);
        assertThat(jolokia(guesser, "other" + i, "guess").status()).isEqualTo(403);
      }
      assertThat(hawtio(guesser, "admin", "right").body()).contains("AUTH_RATE_LIMITED");
      assertThat(jolokia(guesser, "admin", "right").status()).isEqualTo(429);
      assertThat(hawtio(owner, "admin", "right").status()).isEqualTo(200);
      assertThat(jolokia(owner, "admin", "right").status()).isEqualTo(200);
      assertThat(status(server)).doesNotContain("Warning");
    }
  }

  private static Jvm artemis() {
    Path home = Project.file("src-test/hosts/routes/consoles/target/apache-artemis-2.40.0");
    return Jvm.mainClass(
            "org.apache.activemq.artemis.boot.Artemis", home.resolve("lib/artemis-boot.jar"))
        .options("-Dartemis.home=" + home);
  }

  private static Reply hawtio(Http client, String user, String password) {
    String body = "{\"username\":\"%s\",\"password\":\"%s\"}".formatted(user, password);
    return client.header("Content-Type", "application/json").post("/console/auth/login", body);
  }

  private static Reply jolokia(Http client, String user, String password) {
    return client.basic(user, password).get("/console/jolokia/version");
  }

  private static String status(RunningProcess server) {
    return WeirCommand.run("status", "--check", Long.toString(server.pid())).requireSuccess().out();
  }
}
