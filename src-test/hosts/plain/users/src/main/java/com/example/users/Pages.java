package com.example.users;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The text of every page. Guarding the private ones is each server's job. */
public final class Pages {
  public static final String PRIVATE = "private";

  private static final String STORE_SWITCH = "/probe/store/";
  private static final int SLOW_CROWD = 50;

  private final UserStore users;
  private final AtomicInteger slowRequests = new AtomicInteger();
  private final CompletableFuture<String> slowPage = new CompletableFuture<>();

  public Pages(UserStore users) {
    this.users = users;
  }

  public CompletableFuture<String> at(String path) {
    if (!path.endsWith("/slow") || path.startsWith(STORE_SWITCH)) {
      return CompletableFuture.completedFuture(promptPage(path));
    }
    if (slowRequests.incrementAndGet() == SLOW_CROWD) {
      slowPage.complete(PRIVATE);
    }
    return slowPage;
  }

  private String promptPage(String path) {
    if (path.equals("/probe/checks")) {
      return Integer.toString(users.checks());
    }
    if (path.startsWith(STORE_SWITCH)) {
      users.become(path.substring(STORE_SWITCH.length()));
    }
    return path.endsWith("/page") ? PRIVATE : "public";
  }
}
