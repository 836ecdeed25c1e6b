package com.example.routes.vertx;

import com.example.routes.common.Doors;
import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import io.vertx.core.AbstractVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.auth.User;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.SimpleAuthenticationHandler;

/** The doors on Vert.x Web: with a body handler, without one, and paused as Quarkus does it. */
public final class VertxDoors extends AbstractVerticle {
  private VertxDoors() {}

  public static void main(String[] args) {
    ThreadingModel threads =
        VirtualThreads.ARE_WANTED ? ThreadingModel.VIRTUAL_THREAD : ThreadingModel.EVENT_LOOP;
    Vertx.vertx()
        .deployVerticle(new VertxDoors(), new DeploymentOptions().setThreadingModel(threads));
  }

  @Override
  public void start() {
    Router router = Router.router(vertx);
    router.route("/door/reader").handler(VertxDoors::read);
    router.route("/door/async").handler(VertxDoors::readLater);
    router.route().handler(BodyHandler.create(false));
    router
        .route("/door/code")
        .handler(SimpleAuthenticationHandler.create().authenticate(VertxDoors::user));
    router
        .route("/door/worker/hash")
        .blockingHandler(context -> answer(context.body().buffer(), context));
    router.route("/door/form").handler(VertxDoors::form);
    router.route().handler(context -> answer(context.body().buffer(), context));
    vertx
        .createHttpServer()
        .requestHandler(
            request -> {
              if (request.path().endsWith("/async")) {
                request.pause();
              }
              router.handle(request);
            })
        .listen(0, "127.0.0.1")
        .onSuccess(server -> Site.announce(server.actualPort()));
  }

  private static Future<User> user(RoutingContext context) {
    return Future.succeededFuture(User.fromName(context.request().getHeader("Authorization")));
  }

  private static void read(RoutingContext context) {
    context.request().body().onSuccess(body -> answer(body, context));
  }

  private static void readLater(RoutingContext context) {
    context
        .vertx()
        .setTimer(
            Site.PAUSE_MS,
            timer -> {
              read(context);
              context.request().resume();
            });
  }

  private static void form(RoutingContext context) {
    HttpServerRequest request = context.request();
    answer(request.getParam("user") + ":" + request.getParam("pass"), context);
  }

  private static void answer(Buffer body, RoutingContext context) {
    answer(body == null ? "" : Doors.text(body.getBytes()), context);
  }

  private static void answer(String read, RoutingContext context) {
    HttpServerRequest request = context.request();
    HttpServerResponse response = context.response();
    Future.fromCompletionStage(
            Doors.answer(Doors.nameIn(request.path()), read, request::getHeader),
            context.vertx().getOrCreateContext())
        .onSuccess(
            answer -> {
              response.setStatusCode(answer.status()).headers().addAll(answer.headers());
              response.setChunked(true).write(Buffer.buffer(answer.body().get(0)));
              response.end(Buffer.buffer(answer.body().get(1)));
            });
  }
}
