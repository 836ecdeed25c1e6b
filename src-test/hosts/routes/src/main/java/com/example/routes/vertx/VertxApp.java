package com.example.routes.vertx;

import com.example.routes.common.Site;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.auth.User;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.CorsHandler;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.ext.web.handler.MethodOverrideHandler;
import io.vertx.ext.web.handler.SimpleAuthenticationHandler;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;

/** Vert.x Web, with handlers of its own before the login, and some pages in a sub-router. */
public final class VertxApp {
  private VertxApp() {}

  public static void main(String[] args) {
    Vertx vertx = Vertx.vertx();
    Router users = Router.router(vertx);
    users.route("/*").handler(RoutingContext::next);
    users.route("/*").handler(SimpleAuthenticationHandler.create().authenticate(VertxApp::login));
    users.route("/*").handler(context -> serve("user", context));
    Router router = Router.router(vertx);
    router
        .route()
        .handler(CorsHandler.create().addOrigin(Site.ALLOWED_ORIGIN).allowCredentials(true));
    router.route().handler(MethodOverrideHandler.create());
    router.route().handler(RoutingContext::next);
    router.route("/user/*").subRouter(users);
    for (String area : Site.AREAS) {
      router.route("/" + area + "/*").handler(context -> serve(area, context));
    }
    // No page gets this far, so it is no reason to wait for a user.
    router.route().handler(SimpleAuthenticationHandler.create().authenticate(VertxApp::login));
    vertx
        .createHttpServer()
        .requestHandler(router)
        .listen(0, "127.0.0.1")
        .onSuccess(server -> Site.announce(server.actualPort()));
  }

  private static Future<User> login(RoutingContext context) {
    String header =
        Objects.requireNonNullElse(context.request().getHeader("Authorization"), "Basic eDp5");
    String[] pair =
        new String(
                Base64.getDecoder().decode(header.substring("Basic ".length())),
                StandardCharsets.UTF_8)
            .split(":");
    return Site.isRight(pair[1])
        ? Future.succeededFuture(User.fromName(pair[0]))
        : Future.failedFuture(new HttpException(401));
  }

  private static void serve(String area, RoutingContext context) {
    HttpServerResponse response = context.response();
    String query = String.valueOf(context.request().query());
    switch (query) {
      case "fail" -> throw new IllegalStateException("as asked");
      case "forward" -> context.reroute("/" + area + "/x");
      case "timeout" -> context.vertx().setTimer(Site.PAUSE_MS, timer -> context.fail(503));
      case "async", "hold" -> Site.pause(query).thenRun(() -> response.end(area));
      case "stream" -> response.setChunked(true).write(".");
      case "events" ->
          response.closeHandler(closed -> {}).endHandler(ended -> {}).setChunked(true).write(".");
      case "download" -> response.sendFile(Site.download().toString());
      case "block" ->
          context.vertx().executeBlocking(() -> Site.block(area), false).onSuccess(response::end);
      case "socket" -> context.request().toWebSocket();
      case "empty" -> response.setStatusCode(204).end();
      case "quota" -> {
        Site.OWN_QUOTA.forEach(response.headers()::add);
        response.end(area);
      }
      case "sized" -> {
        response.putHeader("Content-Length", Integer.toString(area.length())).write(area);
        Site.pause(query).thenRun(response::end);
      }
      default -> response.end(Site.page(area, query));
    }
  }
}
