package dev.weir.brokers;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.SaslAuthenticateRequest;
import org.apache.kafka.common.requests.SaslAuthenticateResponse;
import org.apache.kafka.common.requests.SaslHandshakeRequest;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;

/** One connection, which signs in again when a test says so and not when a timer does. */
final class KafkaSession implements Route.Client, AutoCloseable {
  /** The first that lets a session sign in again. */
  private static final short VERSION = 1;

  private final Socket socket;
  private final String mechanism;

  KafkaSession(int port, String mechanism, Login login) throws IOException {
    ScramSaslClientProvider.initialize();
    this.mechanism = mechanism;
    socket = new Socket(Relay.HOST, port, InetAddress.getByName(login.from()), 0);
    logIn(login);
  }

  @Override
  public void logIn(Login login) throws IOException {
    send(new SaslHandshakeRequest(new SaslHandshakeRequestData().setMechanism(mechanism), VERSION));
    SaslClient client =
        Sasl.createSaslClient(
            new String[] {mechanism},
            null,
            "kafka",
            Relay.HOST,
            Map.of(),
            asked -> fill(asked, login));
    byte[] token = client.evaluateChallenge(new byte[0]);
    while (token != null) {
      var data = new SaslAuthenticateRequestData().setAuthBytes(token);
      var answer = (SaslAuthenticateResponse) send(new SaslAuthenticateRequest(data, VERSION));
      if (answer.error().exception() != null) {
        throw new SaslException(answer.errorMessage());
      }
      token = client.isComplete() ? null : client.evaluateChallenge(answer.saslAuthBytes());
    }
  }

  private static void fill(Callback[] callbacks, Login login) {
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        name.setName(login.user());
      } else if (callback instanceof PasswordCallback password) {
        password.setPassword(login.password().toCharArray());
      }
    }
  }

  private AbstractResponse send(AbstractRequest request) throws IOException {
    RequestHeader header = new RequestHeader(request.apiKey(), VERSION, "test", 0);
    ByteBuffer body = request.serializeWithHeader(header);
    int size = body.remaining();
    socket.getOutputStream().write(ByteBuffer.allocate(4 + size).putInt(size).put(body).array());
    DataInputStream in = new DataInputStream(socket.getInputStream());
    return AbstractResponse.parseResponse(ByteBuffer.wrap(in.readNBytes(in.readInt())), header);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
