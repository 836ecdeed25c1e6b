package com.example.routes.vertx;

import com.example.routes.common.Ledger;
import com.example.routes.common.Site;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.SessionHandler;
import io.vertx.ext.web.sstore.LocalSessionStore;
import java.util.function.UnaryOperator;

/** One login through each of Vert.x Web's ways to read a request, and a login in two steps. */
public final class VertxLedger {
  private VertxLedger() {}

  public static void main(String[] args) {
    Vertx vertx = Vertx.vertx();
    Router router = Router.router(vertx);
    router
        .route()
        .handler(SessionHandler.create(LocalSessionStore.create(vertx)).setLazySession(true));
    router.route().handler(BodyHandler.create(false));
    router.route("/ledger/login/param").handler(it -> login(it, it.request()::getParam));
    router.route("/ledger/login/form").handler(it -> login(it, it.request()::getFormAttribute));
    router
        .route("/ledger/login/json")
        .handler(it -> login(it, it.body().asJsonObject()::getString));
    router.route("/ledger/name").handler(VertxLedger::name);
    router.route("/ledger/otp").handler(VertxLedger::secondStep);
    router.route("/ledger/password").handler(VertxLedger::secondStep);
    router
        .route("/ledger/checks")
        .handler(it -> it.response().putHeader("X-Checks", Ledger.drain()).end());
    router.route().failureHandler(it -> it.response().setStatusCode(400).end());
    vertx
        .createHttpServer()
        .requestHandler(router)
        .listen(0, "127.0.0.1")
        .onSuccess(server -> Site.announce(server.actualPort()));
  }

  private static void login(RoutingContext context, UnaryOperator<String> field) {
    check(context, field.apply("user"), field.apply("pass"));
  }

  private static void name(RoutingContext context) {
    context.session().put("pending", context.request().getParam("user"));
    context.end();
  }

  private static void secondStep(RoutingContext context) {
    check(context, context.session().get("pending"), context.request().getParam("pass"));
  }

  private static void check(RoutingContext context, Object user, String secret) {
    context.response().setStatusCode(Ledger.check(user, secret)).end();
  }
}
