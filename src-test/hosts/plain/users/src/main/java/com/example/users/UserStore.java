package com.example.users;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Stands for a database of users, which a test can slow down, hold or take down. */
public final class UserStore {
  private static final Pattern USERS = Pattern.compile("alice|bob|admin|user\\d+\\u20ac?");

  /** Long enough for parallel checks to overlap. */
  private static final int SLOW_MILLIS = 100;

  private final AtomicInteger checks = new AtomicInteger();
  private volatile String state = "up";
  private volatile CompletableFuture<Void> stateChanged = new CompletableFuture<>();

  /** A second store, which stays down. */
  public static UserStore broken() {
    UserStore store = new UserStore();
    store.become("down");
    return store;
  }

  /** Throws {@link UncheckedIOException} while the store is down. */
  public boolean check(String user, String password) {
    try {
      return checkLater(user, password).join();
    } catch (CompletionException e) {
      throw new UncheckedIOException((IOException) e.getCause());
    }
  }

  public CompletableFuture<Boolean> checkLater(String user, String password) {
    boolean right =
        user != null && USERS.matcher(user).matches() && (user + "-password").equals(password);
    checks.incrementAndGet();
    return switch (state) {
      case "down" -> CompletableFuture.failedFuture(new ConnectException("The user store is down"));
      case "held" -> stateChanged.thenApply(changed -> right);
      case "slow" ->
          new CompletableFuture<Boolean>()
              .completeOnTimeout(right, SLOW_MILLIS, TimeUnit.MILLISECONDS);
      default -> CompletableFuture.completedFuture(right);
    };
  }

  public boolean isUp() {
    return !state.equals("down");
  }

  int checks() {
    return checks.get();
  }

  void become(String next) {
    CompletableFuture<Void> held = stateChanged;
    stateChanged = new CompletableFuture<>();
    state = next;
    held.complete(null);
  }
}
