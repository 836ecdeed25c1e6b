package dev.weir.servers;

import dev.weir.harness.Http;
import java.util.concurrent.atomic.AtomicInteger;

/** A client as a proxy on this machine presents it. Its address is header text, never dialled. */
public final class Client {
  private static final AtomicInteger NETWORKS = new AtomicInteger();

  private final AtomicInteger requests = new AtomicInteger();
  private final String address;

  /** A client in a network that no other has used. */
  public Client() {
    int network = NETWORKS.getAndIncrement();
    address = "198." + (18 + network / 256) + "." + network % 256 + ".7";
  }

  /**
   * A value of {@code X-Forwarded-For}. The client has made up the first hop, a new one each time.
   * The servers are set to believe it, so a preset that asked them for the address would lock no
   * one.
   */
  public String forwardedFor() {
    return "203.0.113." + requests.incrementAndGet() % 256 + ", " + address;
  }

  public Http http(int port) {
    return Http.at(port).forwardedFor(forwardedFor());
  }
}
