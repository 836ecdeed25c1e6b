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

  /** A form whose fields have places for the name and the password. */
  static Route form(int port, String page, String fields, int accepted, int rejected) {
    return new Route(
        "a form at " + page,
        (from, user, password) ->
            Answer.of(
                from.http(port).postForm(page, fields.formatted(user, password)),
                accepted,
                rejected));
  }
}
