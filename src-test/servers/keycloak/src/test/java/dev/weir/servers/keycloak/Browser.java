package dev.weir.servers.keycloak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Http.Reply;
import dev.weir.servers.Answer;
import dev.weir.servers.Client;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One visit to a client's login pages. */
final class Browser {
  static final String REDIRECT = "http://127.0.0.1/back";
  private static final Pattern ACTION = Pattern.compile("action=\"[^\"]*?(/realms/[^\"]*)\"");

  private final Client from;
  private final int port;
  private String cookies;
  private Reply page;

  Browser(Client from, int port, String clientId) {
    this.from = from;
    this.port = port;
    String query = "?response_type=code&redirect_uri=" + REDIRECT + "&client_id=" + clientId;
    page = from.http(port).get(Realm.PATH + "/protocol/openid-connect/auth" + query);
    cookies =
        page.headers().allValues("Set-Cookie").stream()
            .map(cookie -> cookie.split(";")[0])
            .collect(Collectors.joining("; "));
  }

  /** Fills in the form of the current page. An error page has none, and stays. */
  Browser submit(String fields) {
    if (page.status() == 200) {
      Matcher action = ACTION.matcher(page.body());
      assertThat(action.find()).as(page.body()).isTrue();
      String target = action.group(1).replace("&amp;", "&");
      page = from.http(port).header("Cookie", cookies).postForm(target, fields);
    }
    return this;
  }

  /** From now on it also sends the device cookie that another visit was given. */
  Browser onDeviceOf(Browser earlier) {
    cookies += "; " + earlier.page.deviceCookie().split(";")[0];
    return this;
  }

  Answer answer() {
    if (page.status() == 302) {
      assertThat(page.header("Location")).startsWith(REDIRECT).contains("code=");
    }
    // Keycloak shows its own faults on an error page with this status.
    return page.status() == 400 ? Answer.FAILED : Answer.of(page, 302, 200);
  }
}
