package com.example.vertx;

import io.vertx.core.AsyncResult;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.User;
import io.vertx.ext.auth.authentication.Credentials;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Checks passwords. Like the clients of real stores, it needs a Vert.x thread. */
record StoreProvider(Vertx vertx, BiFunction<String, String, CompletableFuture<Boolean>> store) {
  /** The provider's method in Vert.x 5. */
  Future<User> authenticate(Credentials credentials) {
    return check(credentials.toJson());
  }

  /** The provider's method in Vert.x 4. */
  void authenticate(JsonObject credentials, Handler<AsyncResult<User>> handler) {
    check(credentials).onComplete(handler);
  }

  private Future<User> check(JsonObject credentials) {
    if (!Context.isOnEventLoopThread()) {
      return Future.failedFuture(new IllegalStateException("Not on the event loop"));
    }
    String user = credentials.getString("username");
    return Future.fromCompletionStage(
            store.apply(user, credentials.getString("password")), vertx.getOrCreateContext())
        .compose(
            right ->
                right
                    ? Future.succeededFuture(User.fromName(user))
                    : Future.failedFuture("Invalid username/password"));
  }
}
