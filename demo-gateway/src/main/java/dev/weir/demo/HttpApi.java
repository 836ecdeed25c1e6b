package dev.weir.demo;

import java.util.UUID;

/** The gateway's plain HTTP endpoints. */
final class HttpApi {
  private final BearerAuth auth;

  HttpApi(BearerAuth auth) {
    this.auth = auth;
  }

  void receiveHook(Exchange exchange) {
    if (auth.admitHook(exchange)) {
      exchange.sendJson(200, Json.object().put("ok", true));
    }
  }

  /** Every tool of the demo answers with its own arguments. */
  void invokeTool(Exchange exchange) {
    if (auth.admitOperator(exchange)) {
      exchange.sendJson(
          200,
          Json.object().put("ok", true).set("result", Json.parse(exchange.body()).get("args")));
    }
  }

  void issueWatchChallenge(Exchange exchange) {
    exchange.sendJson(
        200,
        Json.object()
            .put("ok", true)
            .put("nonce", UUID.randomUUID().toString())
            .put("ts", System.currentTimeMillis()));
  }
}
