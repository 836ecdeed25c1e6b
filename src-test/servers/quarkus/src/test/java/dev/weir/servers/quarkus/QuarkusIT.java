package dev.weir.servers.quarkus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.harness.Project;
import dev.weir.harness.RunningProcess;
import dev.weir.servers.Client;
import dev.weir.servers.Directory;
import dev.weir.servers.Route;
import dev.weir.servers.WebContract;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class QuarkusIT extends WebContract {

  QuarkusIT() {
    super(new Form("/j_security_check", "j_username=%s&j_password=%s", 200, 401, "/basic/page"));
  }

  @BeforeAll
  void start() {
    server = start(config(), port, directory);
  }

  static RunningProcess start(Path config, int port, Directory directory) {
    RunningProcess server =
        Jvm.jar(Project.file("src-test/servers/quarkus/target/quarkus-app/quarkus-run.jar"))
            .agentConfig(config)
            .options("-Xmx256m", "-Ddirectory=" + directory.url(), "-Dquarkus.http.port=" + port)
            .start();
    server.awaitOutput("Listening on");
    return server;
  }

  @Override
  protected List<Route> routes() {
    return List.of(basic(), form(), ownCall("/own/login"), ownCall("/own/blocking"));
  }

  @Test
  void aHandWrittenLoginIsGuarded() {
    Http guesser = new Client().http(port);

    assertThat(
            IntStream.range(0, 12)
                .map(i -> guesser.postForm("/by-hand", "password=x" + i).status()))
        .startsWith(200)
        .endsWith(429);
  }

  @AfterAll
  void noRefusalWasLoggedAsAnError() {
    assertThat(server.output()).doesNotContain("IllegalStateException", "too many failed");
  }
}
