package dev.weir.servers;

import static dev.weir.servers.Answer.ACCEPTED;
import static dev.weir.servers.Answer.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.LDAPException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The contract of a server whose users are in a {@link Directory}, which can fail. */
public abstract class DirectoryContract extends ServerContract {
  protected Directory directory;

  @BeforeAll
  void startDirectory() throws Exception {
    directory = new Directory();
  }

  @AfterAll
  void stopDirectory() {
    directory.close();
  }

  @ParameterizedTest
  @MethodSource("routes")
  protected void anOutageIsNoGuess(Route route) throws LDAPException {
    Client client = new Client();
    String known = users.next();
    String newcomer = users.next();
    // Servers cache the users whom they have seen, and then fail at another step.
    assertThat(signIn(route, new Client(), known)).isEqualTo(ACCEPTED);

    directory.whileDown(
        () -> {
          assertThat(guess(route, client, known, MAX_ATTEMPTS + 1)).doesNotContain(REFUSED);
          assertThat(guess(route, client, newcomer, MAX_ATTEMPTS + 1)).doesNotContain(REFUSED);
        });

    assertThat(signIn(route, client, newcomer)).isEqualTo(ACCEPTED);
  }
}
