package com.example.users;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands for a database of users, which a test can slow down, hold or take down. */
public final class UserStore {
  private static final Map<String, String> PASSWORDS =
      Map.of("alice", "alice-password", "bob", "bob-password");

  /** Long enough for parallel checks to overlap. */
  private static final int SLOW_MILLIS = 20;

  private final AtomicInteger checks = new AtomicInteger();
  private volatile String state = "up";
  private volatile CompletableFuture<Void> stateChanged = new CompletableFuture<>();

  /** Throws {@link UncheckedIOException} while the store is down. */
  public boolean check(String user, String password) {
    try {
      return checkLater(user, password).join();
    } catch (CompletionException e) {
      throw new UncheckedIOException((IOException) e.getCause());
    }
  }

  public CompletableFuture<Boolean> checkLater(String user, String password) {
    boolean right = user != null && password != null && password.equals(PASSWORDS.get(user));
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
