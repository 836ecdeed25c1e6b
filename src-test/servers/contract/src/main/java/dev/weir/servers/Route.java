package dev.weir.servers;

/** One way to offer a server a secret. */
public record Route(String name, Login login) {
  /** A client of the server. */
  @FunctionalInterface
  public interface Login {
    Answer send(Client from, String account, String secret) throws Exception;
  }

  public Answer send(Client from, String account, String secret) {
    try {
      return login.send(from, account, secret);
    } catch (Exception e) {
      throw new AssertionError(name + " failed", e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
