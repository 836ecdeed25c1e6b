package dev.weir.brokers;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to send a server a password.
 *
 * @param refusal what the client says when Weir refuses it
 */
record Route(String name, Client client, String refusal, boolean seesPassword, boolean usesStore) {
  static final String ACCEPTED = "accepted";
  static final String TOO_MANY = "too many failed authentication attempts";

  /** Returns if the server accepts the login, and throws if not. */
  interface Client {
    void logIn(Login login) throws Exception;
  }

  static Route of(String name, Client client) {
    return new Route(name, client, TOO_MANY, true, true);
  }

  Route refusing(String text) {
    return new Route(name, client, text, seesPassword, usesStore);
  }

  /** The server gets a proof or a code, so Weir cannot know a repeat. */
  Route withoutPassword() {
    return new Route(name, client, refusal, false, usesStore);
  }

  /** It works while the user store is down. */
  Route withoutStore() {
    return new Route(name, client, refusal, seesPassword, false);
  }

  /** {@link #ACCEPTED}, or all that the client says of its failure. */
  String send(Login login) {
    try {
      client.logIn(login);
      return ACCEPTED;
    } catch (Exception failure) {
      return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
          .map(Throwable::toString)
          .collect(Collectors.joining("; "));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
