package com.example.common;

import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Keeps requests waiting until enough of them are there at once. */
@Component
public class Gathering {
  private static final int SIZE = 50;

  private CompletableFuture<String> page = new CompletableFuture<>();
  private int arrived;

  public synchronized CompletableFuture<String> join() {
    CompletableFuture<String> joined = page;
    if (++arrived % SIZE == 0) {
      page = new CompletableFuture<>();
      joined.completeAsync(() -> Pages.PRIVATE);
    }
    return joined.copy();
  }
}
