package dev.weir.servers.micronaut;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.LDAPException;
import dev.weir.harness.Http;
import dev.weir.harness.Jvm;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import dev.weir.servers.Route;
import dev.weir.servers.WebContract;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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

  @Nested
  class TwoProviders extends Contract {
    TwoProviders() {
      super("two");
    }

    /** Here it is one, or the first provider would be open to guessing while the second is down. */
    @ParameterizedTest
    @MethodSource("routes")
    @Override
    protected void anOutageIsNoGuess(Route route) throws LDAPException {
      directory.whileDown(
          () ->
              assertThat(guess(route, new Client(), users.next(), MAX_ATTEMPTS + 1))
                  .endsWith(Answer.FAILED, Answer.REFUSED));
    }
  }

  private abstract static class Contract extends WebContract {

    private final String provider;

    Contract(String provider) {
      super(new Form("/login", "username=%s&password=%s", 200, 401, "/basic/page"));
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

    @Test
    void aHandWrittenLoginIsGuarded() {
      Http guesser = new Client().http(port);

      assertThat(
              IntStream.range(0, 12)
                  .map(i -> guesser.postForm("/by-hand", "password=x" + i).status()))
          .startsWith(200)
          .endsWith(429);
    }
  }
}
