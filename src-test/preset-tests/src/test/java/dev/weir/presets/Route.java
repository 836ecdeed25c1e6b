package dev.weir.presets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;

/** One way to present a password to an application. */
public interface Route {
  int MAX_ATTEMPTS = 10;

  /** The body of every page that needs a login. */
  String PRIVATE = "private";

  /** The private page if the password was accepted, and otherwise the answer to the attempt. */
  Reply attempt(Http client, String user, String password);

  static Route basic(String page) {
    return new Basic(page);
  }

  static Route programmatic(String action) {
    return new Programmatic(action);
  }

  static String passwordOf(String user) {
    return user + "-password";
  }

  /** Makes wrong attempts, each of which must get the application's ordinary answer. */
  default void guess(Http client, String user, int times) {
    for (int i = 1; i <= times; i++) {
      Reply reply = attempt(client, user, Fresh.guess());
      assertThat(reply.header("Retry-After")).as("Retry-After of guess %d", i).isNull();
      assertThat(reply.status()).as("status of guess %d", i).isLessThan(404);
      assertThat(reply.body()).isNotEqualTo(PRIVATE);
    }
  }

  default void assertAdmits(Http client, String user) {
    assertPrivate(attempt(client, user, passwordOf(user)));
  }

  /** Even the right password of a user who is new at this address is refused. */
  default void assertLocked(Http client) {
    assertLocked(client, Fresh.user());
  }

  default void assertLocked(Http client, String user) {
    assertRefused(attempt(client, user, passwordOf(user)));
  }

  static void assertPrivate(Reply reply) {
    assertThat(reply.status()).as("status of %s", reply).isEqualTo(200);
    assertThat(reply.body()).isEqualTo(PRIVATE);
  }

  static void assertRefused(Reply reply) {
    assertThat(reply.status()).as("status of %s", reply).isEqualTo(429);
    assertThat("" + reply.header("Access-Control-Expose-Headers")).doesNotContain(", Retry-After");
    assertThat(reply.header("Retry-After")).asInt().isBetween(1, 300);
  }

  /** A page behind HTTP Basic. */
  record Basic(String page) implements Route {
    @Override
    public Reply attempt(Http client, String user, String password) {
      return client.basic(user, password).get(page);
    }
  }

  /** Takes the form fields {@code user} and {@code password}, and logs in from its own code. */
  record Programmatic(String action) implements Route {
    @Override
    public Reply attempt(Http client, String user, String password) {
      return client.postForm(action, "user=" + user + "&password=" + password);
    }

    /** The application catches the failed login, so the status is its own choice. */
    @Override
    public void assertLocked(Http client, String user) {
      Reply reply = attempt(client, user, passwordOf(user));
      assertThat(reply.status()).isIn(401, 429);
      assertThat(reply.header("Retry-After")).asInt().isBetween(1, 300);
    }
  }
}
