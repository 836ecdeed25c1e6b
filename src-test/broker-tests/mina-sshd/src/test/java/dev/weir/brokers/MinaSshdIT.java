package dev.weir.brokers;

import dev.weir.harness.Eventually;
import dev.weir.harness.RunningProcess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPassword;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.kex.DHGClient;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.io.IoWriteFuture;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.core.CoreModuleProperties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MinaSshdIT extends LoginContract {
  private final List<SshClient> clients = new ArrayList<>();
  private String plainPort;
  private Route password;
  private Route code;
  private List<Route> routes;

  @Override
  RunningProcess start() {
    RunningProcess host = Fork.of(SshHost.class.getName()).agentConfig(Fork.CONFIG).start();
    MatchResult ports = host.awaitOutput(Pattern.compile("ports (\\d+) (\\d+) (\\d+)\\R"));
    UserAuthFactory interactive = UserAuthKeyboardInteractiveFactory.INSTANCE;
    plainPort = ports.group(1);
    password = route("password", plainPort, UserAuthPasswordFactory.INSTANCE);
    code = route("one-time code", ports.group(3), interactive).withoutPassword();
    routes =
        List.of(
            password,
            code,
            route("keyboard-interactive", plainPort, interactive),
            route("change of password", plainPort, new PasswordChange()),
            route("asynchronous password", ports.group(2), UserAuthPasswordFactory.INSTANCE),
            route("asynchronous keyboard-interactive", ports.group(2), interactive));
    return host;
  }

  @AfterAll
  void stopClients() {
    clients.forEach(SshClient::stop);
  }

  @Override
  List<Route> routes() {
    return routes;
  }

  @Test
  void aRightPasswordBuysNoGuessesAtTheCode() {
    Login thief = newLogin();
    guess(code, thief, MAX_ATTEMPTS - 1);
    assertAccepted(password, thief);
    guess(code, thief, 1);

    assertRefused(code, thief);
  }

  @Test
  void thePresetDoesNothingInAClient() {
    Fork.assertThatWeirIsSilentIn(getClass(), plainPort, newAddress(), newAccount());
  }

  public static void main(String[] args) {
    Route route = new MinaSshdIT().route("password", args[0], UserAuthPasswordFactory.INSTANCE);
    assertAccepted(route, Login.right(args[1], args[2]));
  }

  private Route route(String name, String port, UserAuthFactory method) {
    SshClient client = SshClient.setUpDefaultClient();
    // It reads nothing from the user's own .ssh folder.
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setKeyExchangeFactories(List.of(DHGClient.newFactory(BuiltinDHFactories.curve25519)));
    client.setUserAuthFactories(List.of(method));
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    client.start();
    clients.add(client);
    return Route.of(name, login -> logIn(client, Integer.parseInt(port), login));
  }

  private static void logIn(SshClient client, int port, Login login) throws IOException {
    InetSocketAddress from = new InetSocketAddress(login.from(), 0);
    try (ClientSession session =
        client.connect(login.user(), Relay.HOST, port, null, from).verify().getSession()) {
      session.addPasswordIdentity(login.password());
      session.auth().verify(Eventually.PATIENCE);
    }
  }

  /** Asks for a change unprompted, as RFC 4252 allows and the stock client never does. */
  private static final class PasswordChange extends UserAuthPasswordFactory {
    @Override
    public UserAuthPassword createUserAuth(ClientSession session) {
      return new UserAuthPassword() {
        @Override
        protected IoWriteFuture sendPassword(
            Buffer unused, ClientSession session, String password, String same) throws IOException {
          Buffer request = session.createBuffer(SshConstants.SSH_MSG_USERAUTH_REQUEST);
          request.putString(session.getUsername());
          request.putString(getService());
          request.putString(getName());
          request.putBoolean(true);
          request.putString(password);
          request.putString("the new password");
          return session.writePacket(request);
        }
      };
    }
  }
}
