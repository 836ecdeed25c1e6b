package dev.weir.presets;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Requests that are sent at once. */
public record Crowd(List<CompletableFuture<Reply>> replies) {
  public static Crowd at(String path, int size, Supplier<Http> client) {
    return new Crowd(
        Stream.generate(() -> client.get().sendAsync("GET", path, "")).limit(size).toList());
  }

  /** Waits for every answer. */
  public List<Integer> statuses() {
    return replies.stream().map(reply -> reply.join().status()).toList();
  }
}
