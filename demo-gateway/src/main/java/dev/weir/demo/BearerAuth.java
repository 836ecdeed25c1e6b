package dev.weir.demo;

/** Checks bearer tokens. Each method answers a request that it turns away, and returns false. */
final class BearerAuth {
  private final GatewayConfig config;

  BearerAuth(GatewayConfig config) {
    this.config = config;
  }

  boolean admitOperator(Exchange exchange) {
    if (carries(exchange, "gateway token", config.token())) {
      return true;
    }
    exchange.sendError(401, "unauthorized", "Unauthorized");
    return false;
  }

  boolean admitHook(Exchange exchange) {
    if (carries(exchange, "hook token", config.hookToken())) {
      return true;
    }
    exchange.sendText(401, "Unauthorized");
    return false;
  }

  private static boolean carries(Exchange exchange, String kind, Secret secret) {
    Verdict verdict = secret.check(exchange.bearerToken());
    Audit.log(exchange.client(), kind, verdict);
    if (verdict != Verdict.OK) {
      exchange.setHeader("WWW-Authenticate", "Bearer");
    }
    return verdict == Verdict.OK;
  }
}
