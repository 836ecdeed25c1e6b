package dev.weir.http;

import dev.weir.caller.HeaderReader;
import dev.weir.caller.HeaderText;
import dev.weir.config.Hook.Step;
import dev.weir.config.Term;
import dev.weir.limit.lockout.Browser;
import dev.weir.policy.Attempt;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Tells the browsers of logins apart, by a cookie with a random id. An id means nothing until a
 * right login makes it familiar, so it needs no key and can be given out before the verdict.
 */
public final class DeviceCookies {
  static final String NAME = "weir_device";

  /** That of a UUID. */
  private static final int ID_LENGTH = 36;

  /** It is never renewed, so it gets the 400 days that browsers allow. */
  private static final String ATTRIBUTES = "; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax";

  /** Where a program sends its credential with every request. */
  private static final List<String> TOKENS = List.of("Authorization", "X-API-Key", "X-Auth-Token");

  /** The request of a login, by the id that its stack's hooks know. */
  public record Visit(DeviceCookies cookies, @Nullable Object id, boolean isSecure) {
    /** Names an attempt's browser, and has the response set the cookie if that is new. */
    public void identify(Attempt attempt, HeaderReader headers, @Nullable Object request) {
      if (id == null || !cookies.isOn || !attempt.mayHaveBrowser()) {
        return;
      }
      for (String sent : Values.cookies(NAME, headers.read(request, "Cookie"))) {
        if (sent.length() == ID_LENGTH) {
          attempt.comesFrom(new Browser(sent, /* sentBack= */ true));
          return;
        }
      }
      if (isProgram(headers, request)) {
        return;
      }
      Unsent cookie = cookies.unsent.get(id);
      if (cookie == null) {
        cookie = new Unsent(UUID.randomUUID().toString(), isSecure || saysTls(headers, request));
        cookies.unsent.put(id, cookie);
      }
      attempt.comesFrom(new Browser(cookie.id(), /* sentBack= */ false));
    }
  }

  record Unsent(String id, boolean isSecure) {}

  /** They wait for the last moment, since an application may replace or reset the headers. */
  final RequestMap<Unsent> unsent = new RequestMap<>();

  volatile boolean isOn;

  /** A server may reuse the id of a request that has ended, so no cookie outlasts that. */
  void send(HostCall call) {
    Object id = call.id();
    Unsent cookie = unsent.get(id);
    if (cookie != null && unsent.remove(id, cookie) && call.isAt(Step.HEADERS)) {
      String line = NAME + "=" + cookie.id() + ATTRIBUTES + (cookie.isSecure() ? "; Secure" : "");
      call.evaluate(Term.ADD_HEADER, "Set-Cookie", line);
    }
  }

  /** Whether it is a Basic or token client, and no browser. */
  private static boolean isProgram(HeaderReader headers, @Nullable Object request) {
    for (String token : TOKENS) {
      if (!text(headers, request, token).isEmpty()) {
        return !text(headers, request, "User-Agent").startsWith("Mozilla/")
            && text(headers, request, "Sec-Fetch-Site").isEmpty();
      }
    }
    return false;
  }

  /** Any peer is believed, since a client that lies here only loses its own cookie. */
  private static boolean saysTls(HeaderReader headers, @Nullable Object request) {
    String origin = text(headers, request, "Origin");
    return text(headers, request, "X-Forwarded-Proto").regionMatches(true, 0, "https", 0, 5)
        || text(headers, request, "Forwarded").replace("\"", "").contains("proto=https")
        || (!origin.isEmpty() && origin.equals("https://" + text(headers, request, "Host")));
  }

  private static String text(HeaderReader headers, @Nullable Object request, String name) {
    String lines = HeaderText.joined(headers.read(request, name));
    return lines == null ? "" : lines;
  }
}
