package dev.weir.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.config.ConfigException;
import dev.weir.config.ConfigReader;
import dev.weir.config.Hook.Step;
import dev.weir.config.WeirConfig;
import dev.weir.limit.lockout.Verdict;
import dev.weir.policy.Limits;
import dev.weir.policy.LockoutLimit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.helpers.NOPLogger;

class LoginRouteTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          right: 200                                     | 200 | ``           | RIGHT
          right: 200                                     | 500 | ``           | WRONG
          right: 200                                     | 503 | ``           | NEUTRAL
          right: 'status != 401'                         | 429 | ``           | NEUTRAL
          right: 'status != 401'                         | 500 | ``           | NEUTRAL
          right: 200, wrong: [401, 503]                  | 503 | ``           | WRONG
          right: 200, wrong: 401                         | 400 | ``           | NEUTRAL
          right: 'json(body).ok == true'                 | 200 | {"ok":true}  | RIGHT
          right: 'json(body).ok == true'                 | 200 | <html>       | WRONG
          right: 200, wrong: 'json(body).error != null'  | 200 | <html>       | WRONG
          right: 'header("Set-Cookie").contains("id=")'  | 302 | ``           | RIGHT
          right: 'location.endsWith("/home")'            | 302 | ``           | WRONG
          """)
  void judgesAResponse(String keys, int status, String body, Verdict verdict) throws IOException {
    LoginRoute route = route("route: '/**', " + keys);
    assertThat(route.judge(response(status, body.getBytes(UTF_8), "identity"), null))
        .isEqualTo(verdict);
  }

  @Test
  void aBodyThatCannotBeReadIsNoEvidence() throws IOException {
    LoginRoute route = route("route: '/**', right: '!body.contains(\"error\")'");
    assertThat(route.judge(response(200, new byte[] {(byte) 0x8b, 2}, "br"), null))
        .isEqualTo(Verdict.WRONG);
    assertThat(route.warning()).contains("no attempt right", "not with gzip");
  }

  @ParameterizedTest
  @CsvSource({
    "POST /login, POST, /login, /app/login;jsessionid=1, true",
    "POST /login, PUT, /login, /login, false",
    "POST /login, POST, /LOGIN, /LOGIN, false",
    "POST /login, POST, /login/, /login/, false",
    "POST /login, POST, /login, //login, false",
    "POST /login, POST, /login, /x/%2e%2e/login, false",
    "POST /login, POST, /login, /login;x, false",
    "/admin/**, GET, /admin, /admin, true",
    "/admin/**, GET, /admin/a b/\u00e9, /admin/a%20b/%C3%A9, true",
    "/admin/**, GET, /admin/../x, /admin/../x, false",
    "/admin/**, OPTIONS, /admin/x, /admin/x, false",
  })
  void onlyThePlainSpellingCanBeRight(
      String written, String method, String path, String sent, boolean isPlain) throws IOException {
    FakeRequest request = new FakeRequest(method, path);
    request.sentPath = sent;
    LoginRoute route = route("right: 200, route: '" + written + "'");
    assertThat(route.isPlain(request.at(Step.ARRIVAL))).isEqualTo(isPlain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          route: 'POST /a'                                          | "right" is missing
          route: '/a', account: 'u', right: 200                     | Add the method
          route: '!/a', right: 200                                  | cannot exclude
          route: 'POST /a', account: 'u', credential: 'u', right: 200 | the same field
          route: 'POST /a', account: 'path:t', right: 200           | lacks the segment {t}
          route: 'POST /**/{t}', account: 'path:t', right: 200      | before any **
          route: 'POST /a', account: 'session:', right: 200         | after the colon
          route: '/a', when: 'field($0) == 1', right: 200           | in quotes
          route: '/a', right: '200'                                 | without quotes
          route: '/a', right: true                                  | from 200 to 599
          route: '/a', right: []                                    | the list is empty
          route: '/a', right: 'locaton == "/"'                      | did you mean location
          route: '/a', right: 'location.endWith("/")'               | endsWith
          route: '/a', right: 'header("X-Ok")'                      | logins[0].right
          route: '/a', right: 200, limit: 'restart'                 | Use one of: auth, hooks
          route: '/a', right: 200 }, { route: '/a/', right: 204     | an earlier login
          """)
  void explainsAMistake(String keys, String message) {
    assertThatThrownBy(() -> route(keys))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  private LoginRoute route(String keys) throws IOException {
    WeirConfig config = read(keys);
    Limits limits = new Limits(() -> 0, () -> 1, NOPLogger.NOP_LOGGER);
    limits.configure(config);
    return new LoginRoute(config.logins().get(0), limits.all(LockoutLimit.class).get(0));
  }

  private WeirConfig read(String keys) throws IOException {
    Path file = folder.resolve("weir.json");
    return ConfigReader.read(Files.writeString(file, "{ logins: [{ " + keys + " }] }"));
  }

  private static Response response(int status, byte[] body, String encoding) {
    FakeRequest request = new FakeRequest("POST", "/");
    request.status = status;
    request.answered.putAll(Map.of("Set-Cookie", "a=1\nid=2", "Content-Encoding", encoding));
    BodyStart start = new BodyStart();
    start.add(ByteBuffer.wrap(body));
    return new Response(request.at(Step.COMMIT), start);
  }
}
