package dev.weir.demo;

import org.jspecify.annotations.Nullable;

/** Checks each kind of credential that a {@code connect} request can carry. */
final class Credentials {
  private final GatewayConfig config;

  Credentials(GatewayConfig config) {
    this.config = config;
  }

  /** A password is looked at only when there is no token, so one call is one guess. */
  Verdict checkSharedSecret(Client client, @Nullable String token, @Nullable String password) {
    Verdict verdict =
        token != null ? config.token().check(token) : config.password().check(password);
    return audited(client, "shared secret", verdict);
  }

  Verdict checkDeviceToken(Client client, @Nullable String deviceId, String token) {
    Secret expected =
        deviceId == null ? Secret.NONE : config.deviceTokens().getOrDefault(deviceId, Secret.NONE);
    return audited(client, "device token", expected.check(token));
  }

  Verdict checkBootstrapToken(Client client, String token) {
    return audited(client, "bootstrap token", config.bootstrapToken().check(token));
  }

  private static Verdict audited(Client client, String kind, Verdict verdict) {
    Audit.log(client, kind, verdict);
    return verdict;
  }
}
