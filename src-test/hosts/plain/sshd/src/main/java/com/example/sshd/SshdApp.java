package com.example.sshd;

import java.io.IOException;
import java.util.Scanner;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.pubkey.RejectAllPublickeyAuthenticator;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;

/** An SSH server. For each "METHOD PASSWORD" on standard input, it logs in to itself over TCP. */
public final class SshdApp {
  public static void main(String[] args) throws IOException {
    try (SshServer server = startServer();
        SshClient client = startClient()) {
      for (Scanner in = new Scanner(System.in); in.hasNext(); ) {
        CoreModuleProperties.PREFERRED_AUTHS.set(client, in.next());
        try (ClientSession session =
            client.connect("alice", "127.0.0.1", server.getPort()).verify().getSession()) {
          System.out.println("login: " + logIn(session, in.next()));
        }
      }
    }
  }

  private static SshServer startServer() throws IOException {
    SshServer server = SshServer.setUpDefaultServer();
    server.setHost("127.0.0.1");
    SimpleGeneratorHostKeyProvider hostKey = new SimpleGeneratorHostKeyProvider();
    hostKey.setKeySize(256);
    server.setKeyPairProvider(hostKey);
    server.setPublickeyAuthenticator(RejectAllPublickeyAuthenticator.INSTANCE);
    server.setPasswordAuthenticator((user, password, session) -> password.equals("right"));
    server.start();
    return server;
  }

  /** It reads nothing from the user's own .ssh folder. */
  private static SshClient startClient() {
    SshClient client = SshClient.setUpDefaultClient();
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    client.start();
    return client;
  }

  private static String logIn(ClientSession session, String password) throws IOException {
    session.addPasswordIdentity(password);
    try {
      session.auth().verify();
      return "ok";
    } catch (SshException e) {
      return e.getMessage();
    }
  }
}
