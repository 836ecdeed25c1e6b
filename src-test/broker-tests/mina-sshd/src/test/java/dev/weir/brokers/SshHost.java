package dev.weir.brokers;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.AsyncAuthException;
import org.apache.sshd.server.auth.keyboard.InteractiveChallenge;
import org.apache.sshd.server.auth.keyboard.KeyboardInteractiveAuthenticator;
import org.apache.sshd.server.auth.password.PasswordAuthenticator;
import org.apache.sshd.server.auth.pubkey.RejectAllPublickeyAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.session.ServerSession;

/** Three SSH servers with one user store. */
final class SshHost {
  private static volatile boolean storeIsUp = true;

  public static void main(String[] args) throws IOException {
    int plain = start(new Passwords(), null);
    int async = start((user, password, session) -> checkLater(user, password), null);
    int codes = start(new Passwords(), new Codes());
    System.out.printf("ports %d %d %d%n", plain, async, codes);
    StoreSwitch.listen(up -> storeIsUp = up);
  }

  private static int start(
      PasswordAuthenticator passwords, KeyboardInteractiveAuthenticator questions)
      throws IOException {
    SshServer server = SshServer.setUpDefaultServer();
    server.setHost(Relay.HOST);
    SimpleGeneratorHostKeyProvider hostKey = new SimpleGeneratorHostKeyProvider();
    hostKey.setKeySize(256);
    server.setKeyPairProvider(hostKey);
    server.setPublickeyAuthenticator(RejectAllPublickeyAuthenticator.INSTANCE);
    server.setPasswordAuthenticator(passwords);
    if (questions != null) {
      server.setKeyboardInteractiveAuthenticator(questions);
    }
    CoreModuleProperties.TCP_NODELAY.set(server, true);
    server.start();
    return server.getPort();
  }

  private static boolean check(String user, String password) {
    if (!storeIsUp) {
      throw new IllegalStateException("the user store is down");
    }
    return password.equals(Login.passwordOf(user));
  }

  private static boolean checkLater(String user, String password) {
    boolean right = check(user, password);
    AsyncAuthException verdict = new AsyncAuthException();
    CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS)
        .execute(() -> verdict.setAuthed(right));
    throw verdict;
  }

  private static final class Passwords implements PasswordAuthenticator {
    @Override
    public boolean authenticate(String user, String password, ServerSession session) {
      return check(user, password);
    }

    @Override
    public boolean handleClientPasswordChangeRequest(
        ServerSession session, String user, String oldPassword, String newPassword) {
      return check(user, oldPassword);
    }
  }

  private static final class Codes implements KeyboardInteractiveAuthenticator {
    @Override
    public InteractiveChallenge generateChallenge(
        ServerSession session, String user, String language, String subMethods) {
      InteractiveChallenge challenge = new InteractiveChallenge();
      challenge.addPrompt("One-time password: ", false);
      return challenge;
    }

    @Override
    public boolean authenticate(ServerSession session, String user, List<String> answers) {
      return check(user, answers.get(0));
    }
  }
}
