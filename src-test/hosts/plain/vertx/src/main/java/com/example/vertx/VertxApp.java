package com.example.vertx;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.example.users.Pages;
import com.example.users.UserStore;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import io.vertx.ext.web.AllowForwardHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BasicAuthHandler;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.ChainAuthHandler;
import io.vertx.ext.web.handler.FormLoginHandler;
import io.vertx.ext.web.handler.JWTAuthHandler;
import io.vertx.ext.web.handler.RedirectAuthHandler;
import io.vertx.ext.web.handler.SessionHandler;
import io.vertx.ext.web.handler.SimpleAuthenticationHandler;
import io.vertx.ext.web.sstore.LocalSessionStore;
import java.sql.SQLException;

/** Vert.x Web on one event loop, which believes forwarding headers from anyone. */
public final class VertxApp {
  private static final String SIGNING_KEY = "a-signing-key-for-tests-32-bytes";

  private final Vertx vertx = Vertx.vertx();
  private final UserStore users = new UserStore();
  private final StoreProvider provider = new StoreProvider(vertx, users::checkLater);
  private final Pages pages = new Pages(users);

  public static void main(String[] args) {
    new VertxApp().serve();
  }

  private void serve() {
    vertx
        .createHttpServer()
        .requestHandler(router())
        .listen(0, "127.0.0.1")
        .onSuccess(server -> System.out.println("listening on " + server.actualPort()))
        .onFailure(Throwable::printStackTrace);
  }

  private Router router() {
    Router router = Router.router(vertx).allowForward(AllowForwardHeaders.ALL);
    router.route("/basic/*").handler(basic(provider));
    router.route("/bearer/*").handler(tokensSignedWith(SIGNING_KEY));
    router
        .route("/either/*")
        .handler(
            ChainAuthHandler.any()
                .add(basic(provider))
                .add(tokensSignedWith("the-key-that-is-being-phased-out"))
                .add(tokensSignedWith(SIGNING_KEY)));
    StoreProvider empty = new StoreProvider(vertx, (user, password) -> completedFuture(false));
    StoreProvider broken = new StoreProvider(vertx, UserStore.broken()::checkLater);
    SQLException denied = new SQLException("Access denied", "28000");
    router
        .route("/database/*")
        .handler(basic(new StoreProvider(vertx, (user, password) -> failedFuture(denied))));
    router
        .route("/second/*")
        .handler(ChainAuthHandler.any().add(basic(empty)).add(basic(provider)));
    router.route("/two/*").handler(ChainAuthHandler.any().add(basic(provider)).add(basic(broken)));
    router
        .route("/both/*")
        .handler(ChainAuthHandler.all().add(basic(provider)).add(basic(provider)));
    router.route("/keyed/*").handler(ChainAuthHandler.any().add(basic(provider)).add(anyone()));
    router.route("/mixed/*").handler(BodyHandler.create(false));
    router
        .route("/mixed/header-first")
        .handler(ChainAuthHandler.any().add(basic(empty)).add(basic(provider)).add(form()));
    router
        .route("/mixed/form-first")
        .handler(ChainAuthHandler.any().add(form()).add(basic(provider)));
    router.route("/mixed/all").handler(ChainAuthHandler.all().add(basic(provider)).add(form()));
    router
        .route("/mixed/nested")
        .handler(
            ChainAuthHandler.all().add(ChainAuthHandler.any().add(basic(provider)).add(form())));
    router.route("/form/*").handler(SessionHandler.create(LocalSessionStore.create(vertx)));
    router.post("/form/login").handler(BodyHandler.create(false)).handler(form());
    router.route("/form/page").handler(RedirectAuthHandler.create(provider::authenticate));
    router.route().handler(this::servePage).failureHandler(VertxApp::serveFailure);
    return router;
  }

  private static BasicAuthHandler basic(StoreProvider provider) {
    return BasicAuthHandler.create(provider::authenticate);
  }

  private FormLoginHandler form() {
    return FormLoginHandler.create(provider::authenticate);
  }

  /** Stands for a handler that knows the visitor by something else, such as an API key. */
  private static SimpleAuthenticationHandler anyone() {
    return SimpleAuthenticationHandler.create()
        .authenticate(request -> Future.succeededFuture(User.fromName("guest")));
  }

  private JWTAuthHandler tokensSignedWith(String key) {
    PubSecKeyOptions secret = new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(key);
    return JWTAuthHandler.create(JWTAuth.create(vertx, new JWTAuthOptions().addPubSecKey(secret)));
  }

  private void servePage(RoutingContext request) {
    Future.fromCompletionStage(pages.at(request.normalizedPath()), vertx.getOrCreateContext())
        .onSuccess(request::end);
  }

  private static void serveFailure(RoutingContext request) {
    request.response().setStatusCode(request.statusCode()).end("Sorry.");
  }
}
