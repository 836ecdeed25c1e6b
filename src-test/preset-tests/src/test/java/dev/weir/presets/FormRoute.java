package dev.weir.presets;

import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.net.HttpCookie;
import java.util.LinkedHashMap;
import java.util.Map;

/** A page behind a login form with no CSRF token, visited as a browser would. */
public record FormRoute(String page, String action, String userField, String passwordField)
    implements Route {
  /** The form that the Servlet specification defines, in the application at this path. */
  public static FormRoute ofContainer(String path) {
    return new FormRoute(path + "/page", path + "/j_security_check", "j_username", "j_password");
  }

  @Override
  public Reply attempt(Http client, String user, String password) {
    Cookies cookies = new Cookies();
    Reply answer = submit(client, cookies, user, password);
    Reply visit = cookies.sentBy(client).get(page);
    return visit.body().equals(PRIVATE) ? visit : answer;
  }

  /** The same client with the cookies of a signed-in session. */
  public Http signIn(Http client, String user) {
    Cookies cookies = new Cookies();
    submit(client, cookies, user, Route.passwordOf(user));
    Route.assertPrivate(cookies.keep(cookies.sentBy(client).get(page)));
    return cookies.sentBy(client);
  }

  private Reply submit(Http client, Cookies cookies, String user, String password) {
    cookies.keep(client.get(page));
    String form = userField + "=" + user + "&" + passwordField + "=" + password;
    return cookies.keep(cookies.sentBy(client).postForm(action, form));
  }

  private static final class Cookies {
    private final Map<String, String> pairs = new LinkedHashMap<>();

    Reply keep(Reply reply) {
      for (String line : reply.headers().allValues("Set-Cookie")) {
        HttpCookie cookie = HttpCookie.parse(line).get(0);
        pairs.put(cookie.getName(), cookie.getName() + "=" + cookie.getValue());
      }
      return reply;
    }

    Http sentBy(Http client) {
      return pairs.isEmpty() ? client : client.header("Cookie", String.join("; ", pairs.values()));
    }
  }
}
