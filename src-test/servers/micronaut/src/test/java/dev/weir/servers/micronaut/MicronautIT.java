package dev.weir.servers.micronaut;

import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import dev.weir.harness.RunningProcess;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import dev.weir.servers.Users;
import dev.weir.servers.WebContract;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("long")
class MicronautIT {
  @Nested
  class ProviderOnAnExecutor extends Contract {
    ProviderOnAnExecutor() {
      super("executor");
    }
  }

  /** Micronaut turns this one's exceptions into rejections. */
  @Nested
  class ProviderOnTheEventLoop extends Contract {
    ProviderOnTheEventLoop() {
      super("event-loop");
    }
  }

  private abstract static class Contract extends WebContract {
    private static final String FIELDS = "username=%s&password=%s";

    private final String provider;
    private RunningProcess server;

    Contract(String provider) {
      this.provider = provider;
    }

    @BeforeAll
    void start() {
      server =
          Jvm.launching("-cp", System.getProperty("java.class.path"), Shop.class.getName())
              .agentConfig(config())
              .options("-Xmx256m", "-Ddirectory=" + directory.url(), "-Dprovider=" + provider)
              .args(
                  "--micronaut.server.host=127.0.0.1",
                  "--micronaut.server.port=" + port,
                  "--micronaut.server.client-address-header=X-Forwarded-For",
                  "--micronaut.security.authentication=cookie",
                  "--micronaut.security.redirect.enabled=false")
              .start();
      server.awaitOutput("listening");
    }

    @Override
    protected RunningProcess server() {
      return server;
    }

    @Override
    protected List<Route> routes() {
      return List.of(basic(), form("/login", FIELDS, 200, 401), ownCall());
    }

    @Override
    protected Request withSession(Client client, String user) {
      Reply login =
          client.http(port).postForm("/login", FIELDS.formatted(user, Users.password(user)));
      return new Request(withCookie(client, login), "/basic/page");
    }
  }
}
