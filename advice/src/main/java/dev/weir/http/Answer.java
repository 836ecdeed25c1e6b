package dev.weir.http;

import dev.weir.config.Term;
import dev.weir.policy.Refusal;
import org.jspecify.annotations.Nullable;

/** What Weir sends in the application's place. A browser that will show it gets a page. */
public record Answer(int status, String type, String body) {
  private static final int TOO_MANY_REQUESTS = 429;

  /** The documented error of the refusal's limit. */
  static Answer error(Refusal refusal) {
    return new Answer(TOO_MANY_REQUESTS, "application/json", refusal.json());
  }

  /** By RFC 9457. */
  static Answer problem(Refusal refusal) {
    return new Answer(TOO_MANY_REQUESTS, "application/problem+json", refusal.problem());
  }

  /** A framework may have turned a refusal into a 401 or a redirect, which this undoes. */
  static void insist(Object retryAfter, HostCall call) {
    call.evaluate(Term.SET_STATUS, null, TOO_MANY_REQUESTS);
    call.setHeader("Retry-After", retryAfter);
    if (call.holds(Term.SKIPS)) {
      call.answerBy(Term.INSTEAD, TOO_MANY_REQUESTS);
    }
  }

  /** Old Java clients ask for HTML too, and then for GIFs. */
  static boolean wantsPage(@Nullable String accept) {
    return accept != null && accept.startsWith("text/html") && !accept.contains("image/gif");
  }

  static Answer page(String template, Refusal refusal) {
    long seconds = refusal.retryAfterSeconds();
    String body = template.replace("{wait}", inWords(seconds)).replace("{seconds}", "" + seconds);
    return new Answer(TOO_MANY_REQUESTS, "text/html;charset=UTF-8", body);
  }

  private static String inWords(long seconds) {
    if (seconds >= 120) {
      return seconds >= 7200
          ? (seconds + 3599) / 3600 + " hours"
          : (seconds + 59) / 60 + " minutes";
    }
    return seconds == 1 ? "a second" : seconds + " seconds";
  }
}
