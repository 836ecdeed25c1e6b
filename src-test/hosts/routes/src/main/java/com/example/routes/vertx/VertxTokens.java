package com.example.routes.vertx;

import com.example.routes.common.Site;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.JWTAuthHandler;

/** Vert.x Web with its own check of JWTs before every page. Argument: a file with a JWK set. */
public final class VertxTokens {
  private VertxTokens() {}

  public static void main(String[] args) {
    Vertx vertx = Vertx.vertx();
    JsonObject keySet = vertx.fileSystem().readFileBlocking(args[0]).toJsonObject();
    JWTAuthOptions trusted =
        new JWTAuthOptions().addJwk(keySet.getJsonArray("keys").getJsonObject(0));
    Router router = Router.router(vertx);
    router.route().handler(JWTAuthHandler.create(JWTAuth.create(vertx, trusted)));
    router.route().handler(context -> context.end("page"));
    vertx
        .createHttpServer()
        .requestHandler(router)
        .listen(0, "127.0.0.1")
        .onSuccess(server -> Site.announce(server.actualPort()));
  }
}
