package dev.weir.demo;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a {@code connect} request into a login, or throws {@link ConnectRejected}. */
final class Handshake {
  private final Credentials credentials;
  private final NodeRegistry nodes;

  Handshake(Credentials credentials, NodeRegistry nodes) {
    this.credentials = credentials;
    this.nodes = nodes;
  }

  Login accept(Client client, JsonNode params) {
    String deviceId = Json.text(params.path("device"), "id");
    authenticate(client, deviceId, params.path("auth"));
    if (!"node".equals(Json.text(params, "role"))) {
      return new Login(client, "operator", Json.texts(params, "scopes"), deviceId);
    }
    if (deviceId == null) {
      throw ConnectRejected.of("NOT_PAIRED", "DEVICE_IDENTITY_REQUIRED", "a node needs device.id");
    }
    if (!nodes.admit(client, deviceId, Json.texts(params, "commands"))) {
      throw ConnectRejected.of("NOT_PAIRED", "PAIRING_REQUIRED", "pairing required");
    }
    return new Login(client, "node", Set.of(), deviceId);
  }

  /** Any one right credential will do. The error is that of the last one tried. */
  private void authenticate(Client client, @Nullable String deviceId, JsonNode auth) {
    String token = Json.text(auth, "token");
    String password = Json.text(auth, "password");
    String deviceToken = Json.text(auth, "deviceToken");
    String bootstrapToken = Json.text(auth, "bootstrapToken");

    ConnectRejected rejection = null;
    if (token != null || password != null) {
      if (credentials.checkSharedSecret(client, token, password) == Verdict.OK) {
        return;
      }
      rejection =
          token != null
              ? ConnectRejected.unauthorized("AUTH_TOKEN_MISMATCH", "wrong gateway token")
              : ConnectRejected.unauthorized("AUTH_PASSWORD_MISMATCH", "wrong gateway password");
    }
    if (deviceToken != null) {
      if (credentials.checkDeviceToken(client, deviceId, deviceToken) == Verdict.OK) {
        return;
      }
      rejection = ConnectRejected.unauthorized("AUTH_DEVICE_TOKEN_MISMATCH", "wrong device token");
    }
    if (bootstrapToken != null) {
      if (credentials.checkBootstrapToken(client, bootstrapToken) == Verdict.OK) {
        return;
      }
      rejection =
          ConnectRejected.unauthorized("AUTH_BOOTSTRAP_TOKEN_INVALID", "wrong bootstrap token");
    }
    throw rejection != null
        ? rejection
        : ConnectRejected.unauthorized("AUTH_TOKEN_MISSING", "send auth.token or auth.password");
  }
}
