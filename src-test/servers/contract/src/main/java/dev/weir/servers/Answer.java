package dev.weir.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;

/** What a client makes of a server's answer to a login. */
public enum Answer {
  ACCEPTED,
  /** The server's own answer to a wrong credential. */
  REJECTED,
  /** Weir's answer. */
  REFUSED,
  /** The server reports a fault of its own. */
  FAILED;

  /** The part of a refusal's message that tells a person why. */
  public static final String REASON = "too many failed authentication attempts";

  /** Reads a reply by its status. A refusal must say why, and for how long. */
  public static Answer of(Reply reply, int accepted, int rejected) {
    if (reply.body().contains(REASON)) {
      assertThat(reply.header("Retry-After")).as("Retry-After of %s", reply).matches("[1-9]\\d*");
    }
    return of(reply.status(), reply.body(), accepted, rejected);
  }

  public static Answer of(int status, String message, int accepted, int rejected) {
    if (status == 429) {
      assertThat(message).contains(REASON);
      return REFUSED;
    }
    assertThat(status).as("the status of: %s", message).isIn(accepted, rejected, 500);
    return status == accepted ? ACCEPTED : status == rejected ? REJECTED : FAILED;
  }
}
