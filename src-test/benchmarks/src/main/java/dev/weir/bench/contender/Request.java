package dev.weir.bench.contender;

import org.jspecify.annotations.Nullable;

/**
 * What a server knows of a call.
 *
 * @param peer text or an {@code InetSocketAddress}
 * @param headers names and values in turn
 * @param number the caller as a ready key, which only the floor may read
 * @param work what the host does in mid-call; only a proof gives it any
 */
public record Request(
    Object peer,
    String[] headers,
    String account,
    String token,
    String operation,
    String device,
    int number,
    @Nullable Runnable work) {
  static final String FORWARDED_FOR = "X-Forwarded-For";

  Request guessing(String target, String password) {
    return new Request(peer, headers, target, password, operation, device, number, work);
  }

  Request whileRunning(Runnable task) {
    return new Request(peer, headers, account, token, operation, device, number, task);
  }

  public @Nullable String header(String name) {
    for (int i = 0; i < headers.length; i += 2) {
      if (headers[i].equalsIgnoreCase(name)) {
        return headers[i + 1];
      }
    }
    return null;
  }
}
