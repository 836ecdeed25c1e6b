package dev.weir.bench.load;

import dev.weir.bench.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Edits a live config in a way that shows: it allows a locked-out client, and then does not. */
final class Reloads {
  private static final String ANCHOR = "  bindings: [";

  private final Server server;
  private final String original;
  private final String client;
  private boolean allowed;

  Reloads(Server server) {
    this.server = server;
    try {
      original = Files.readString(server.weirConfig());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    client = server.exhaustNewClient();
  }

  void edit() {
    allowed = !allowed;
    String text =
        allowed ? original.replace(ANCHOR, "  allow: ['" + client + "'],\n" + ANCHOR) : original;
    Path config = server.weirConfig();
    try {
      Path next = Files.writeString(config.resolveSibling("next.json"), text);
      Files.move(next, config, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Whether the server follows the latest edit. It sends no right credential, which could reset.
   */
  boolean isInForce() {
    return server.status(client, server.application().guess(0)) == (allowed ? 401 : 429);
  }
}
