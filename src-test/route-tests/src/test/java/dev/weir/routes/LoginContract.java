package dev.weir.routes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code logins} does on every HTTP stack. */
abstract class LoginContract extends PasswordCheckContract {
  LoginContract(String module, String mainClass, String base, String... options) {
    super(module, mainClass, base, options);
  }

  boolean speaksH2c() {
    return true;
  }

  boolean decodesForms() {
    return true;
  }

  void breakOff(Wire upload) throws IOException {
    upload.breakOff();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "reader", "async", "redirect", "rpc"})
  void guessesAreCutOffAndTheOwnerIsNot(String door) {
    String user = newUser();
    Http owner = newClient();
    Http guesser = newClient();
    int right = login(owner, door, user, "right").status();
    int checks = probe("checks");

    assertCutOff(i -> login(guesser, door, user, user + i));
    assertThat(probe("checks") - checks).isEqualTo(ATTEMPTS);
    Reply refused = login(guesser, door, user, "right");
    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Retry-After")).isNotNull();
    for (int i = 0; i <= ATTEMPTS; i++) {
      assertThat(login(owner, door, user, "right").status()).isEqualTo(right);
    }
  }

  @Test
  void onlyAPlainRightLoginMakesAPlaceFamiliar() {
    String user = newUser();
    Http owner = newClient().header("Accept-Encoding", "gzip");
    List<Http> others = List.of(newClient(), newClient(), newClient());
    String body = json(user, "right");
    assertThat(login(owner, "rpc", user, "right").status()).isEqualTo(200);
    assertThat(others.get(0).send("PUT", base + "stream", body).status()).isEqualTo(200);
    assertThat(others.get(1).post(base + "%73tream", body).status()).isEqualTo(200);
    assertThat(others.get(2).post(base + "stream?user=x", body).status()).isEqualTo(200);

    assertCutOff(i -> login(newClient(), "stream", user, user + i));
    assertThat(login(owner, "stream", user, "right").status()).isEqualTo(200);
    assertThat(others).allMatch(other -> login(other, "stream", user, "right").status() == 429);
  }

  /** This door's rule takes any cookie for a success, which Weir's own must not pass for. */
  @Test
  void aKnownBrowserGetsInFromAnyNetwork() {
    String user = newUser();
    Reply first = login(newClient(), "session", user, "right");
    assertThat(first.applicationCookies()).containsExactly("session=1");
    assertThat(first.deviceCookie()).endsWith("; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax");

    assertCutOff(i -> login(newClient(), "session", user, user + i));
    Http browser = newClient().header("Cookie", "a=b; " + first.deviceCookie().split(";")[0]);
    Reply again = login(browser, "session", user, "right");
    assertThat(again.status()).isEqualTo(200);
    assertThat(again.deviceCookie()).isNull();
    Reply other = login(newClient().header("X-Forwarded-Proto", "https"), "session", user, "right");
    assertThat(other.status()).isEqualTo(429);
    assertThat(other.deviceCookie()).endsWith("; Secure");
  }

  @Test
  void aRepeatAndAnOutageAreNoGuesses() {
    String user = newUser();
    Http client = newClient();
    for (int i = 1; i < ATTEMPTS; i++) {
      assertThat(login(client, "stream", user, "old").status()).isEqualTo(401);
      assertThat(login(client, "stream", user, "outage" + i).status()).isEqualTo(503);
      assertThat(login(client, "stream", user, "outage-" + i).status()).isEqualTo(503);
    }
    assertThat(login(client, "stream", user, user).status()).isEqualTo(401);
    assertThat(login(client, "stream", user, "right").status()).isEqualTo(200);
  }

  @Test
  void aScriptFromAnAllowedOriginCanReadItsRefusal() {
    String user = newUser();
    Http client = newClient();
    Http allowed = client.header("Origin", "https://doors.example");
    assertCutOff(i -> login(allowed, "stream", user, user + i));
    assertThat(login(allowed, "stream", user, "right").header("Access-Control-Allow-Origin"))
        .isEqualTo("https://doors.example");
    Reply other = login(client.header("Origin", "https://other.example"), "stream", user, "right");
    assertThat(other.status()).isEqualTo(429);
    assertThat(other.header("Access-Control-Allow-Origin")).isNull();
  }

  @Test
  void anUnreadableRequestIsNeverARepeat() {
    Http client = newClient();
    String twice = "{\"user\":\"a\",\"user\":\"b\",\"pass\":\"x\"}";
    assertCutOff(i -> client.post(base + "stream", twice));
    assertThat(client.get(base + "stream").status()).as("the login's page").isEqualTo(401);
  }

  @Test
  void anotherMethodBuysNoGuesses() {
    String user = newUser();
    Http client = newClient();
    assertCutOff(i -> client.get(base + "stream?user=" + user + "&pass=" + user + i));
  }

  /** The door "rpc" answers 200 to a wrong password, which is right by the rule of "stream". */
  @Test
  void aPathThatPassesForAnotherLoginBuysNoGuesses() {
    String user = newUser();
    Http client = newClient();
    assertCutOff(i -> login(client, "stream/../rpc", user, user + i));
  }

  @Test
  void aFormIsDecodedAsTheApplicationChooses() throws IOException {
    String user = newUser();
    String form = "user=" + user + "&pass=right+%C3%A9";
    assertRead(post("form", form, FORM), decodesForms() ? user + ":right \u00e9" : form);
    Http guesser = newClient();
    assertCutOff(i -> guesser.postForm(base + "form", "user=" + user + "&pass=" + user + i));
  }

  @Test
  void aMultipartFormIsReadByBoth() throws IOException {
    String user = newUser();
    String type = "multipart/form-data; boundary=b0";
    String form = multipart(user, "right");
    assertRead(
        post("form", form, "Content-Type: " + type), decodesForms() ? user + ":right" : form);
    assertCutOff(
        i ->
            newClient()
                .header("Content-Type", type)
                .post(base + "form", multipart(user, user + i)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "reader", "async"})
  void theApplicationReadsEveryByteOfAnyBody(String door) throws IOException {
    for (int padding : new int[] {0, 20_000, 65_500, 65_536, 200_000}) {
      String body = json(newUser(), "right") + " ".repeat(padding);
      assertRead(post(door, body, JSON), body);
      try (Wire wire = head(door, JSON, CHUNKED)) {
        for (int at = 0; at < body.length(); at += 7001) {
          wire.sendChunk(body.substring(at, Math.min(at + 7001, body.length())));
        }
        assertRead(wire.sendChunk("").read(), body);
      }
    }
    assertRead(post(door, "", JSON), "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16LE", "Shift_JIS"})
  void aBodyKeepsItsCharset(String charset) throws IOException {
    String body = new String(json(newUser(), "right \u00e9\u65e5").getBytes(charset), ISO_8859_1);
    assertRead(post("stream", body, JSON + "; charset=" + charset), body);
  }

  @Test
  void aSlowUploadHoldsUpNobodyAndIsCounted() throws IOException {
    String user = newUser();
    String body = json(user, "right");
    try (Wire wire = head("async", JSON, CHUNKED)) {
      for (char each : body.substring(0, body.length() - 1).toCharArray()) {
        wire.sendChunk("" + each);
      }
      assertThat(login(newClient(), "stream", user, "right").status()).isEqualTo(200);
      assertCutOff(i -> login(newClient(), "stream", user, user + i));
      assertThat(wire.sendChunk("}").sendChunk("").read().status()).isEqualTo(429);
    }
  }

  @Test
  void aClientThatExpectsToContinueIsToldOnce() throws IOException {
    String body = json(newUser(), "right");
    try (Wire wire = head("stream", JSON, "Expect: 100-continue", length(body))) {
      assertThat(wire.read().status()).isEqualTo(100);
      assertRead(wire.send(body).read(), body);
    }
  }

  @Test
  void pipelinedLoginsKeepTheirBodies() throws IOException {
    String first = json(newUser(), "right");
    String second = json(newUser(), "right too");
    try (Wire wire = new Wire(site.port)) {
      wire.send(
          headOf(newAddress(), "stream", JSON, length(first))
              + first
              + headOf(newAddress(), "stream", JSON, length(second))
              + second);
      assertRead(wire.read(), first);
      assertRead(wire.read(), second);
    }
  }

  @Test
  void anUploadThatBreaksOffIsNeitherCheckedNorCounted() throws IOException {
    String address = newAddress();
    String body = json(newUser(), "guess");
    int checks = probe("checks");
    for (int i = 0; i <= ATTEMPTS; i++) {
      try (Wire wire = new Wire(site.port)) {
        breakOff(wire.send(headOf(address, "stream", JSON, length(body + " ")) + body));
      }
    }
    assertThat(probe("checks")).isEqualTo(checks);
    assertThat(login(client(address), "stream", newUser(), "right").status()).isEqualTo(200);
  }

  @Test
  void hangingUpBuysNoGuesses() throws IOException {
    String user = newUser();
    String address = newAddress();
    int checks = probe("checks");
    for (int i = 0; i < 2 * ATTEMPTS; i++) {
      String body = json(user, "hold" + user + i);
      try (Wire wire = new Wire(site.port)) {
        wire.send(headOf(address, "stream", JSON, length(body)) + body);
        Eventually.until("a check or a refusal", () -> probe("held") == 1 || wire.isAnswered());
      }
      probe("release");
    }
    // Where a hang-up cancels the check, there is no verdict, and the first such try is excused.
    assertThat(probe("checks") - checks).isBetween(1, ATTEMPTS + 1);
  }

  @Test
  void parallelGuessesAreBoundedAndParallelOwnersAreServed() {
    String user = newUser();
    Http guesser = newClient();
    assertThat(inParallel(guesser, i -> json(user, user + i)))
        .containsOnly(401, 429)
        .filteredOn(status -> status == 401)
        .hasSizeBetween(1, ATTEMPTS);
    assertThat(inParallel(newClient(), i -> json(user + "-" + i, "right"))).containsOnly(200);
  }

  @Test
  void loginsOverH2cAreReadAndCounted() throws Exception {
    assumeTrue(speaksH2c());
    HttpClient h2c = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    h2c.send(request("checks").build(), BodyHandlers.discarding());
    for (String door : List.of("stream", "async")) {
      for (int padding : new int[] {0, 200_000}) {
        String body = json(newUser(), "right") + " ".repeat(padding);
        HttpResponse<String> response = send(h2c, newAddress(), door, body);
        assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertThat(response.headers().firstValue("X-Read")).contains(digest(body));
      }
    }
    String user = newUser();
    assertThat(send(h2c, newAddress(), "rpc", json(user, "right")).body()).contains("true");
    assertCutOff(
        i -> {
          HttpResponse<String> response = send(h2c, newAddress(), "rpc", json(user, user + i));
          return new Reply(response.statusCode(), response.headers(), response.body());
        });
  }

  @Test
  void basicLoginsAreGuardedAndRequestsWithoutOneAreLeftAlone() {
    String user = newUser();
    Http owner = newClient().basic(user, "right");
    Http guesser = newClient();
    assertThat(owner.get(base + "basic").status()).isEqualTo(200);
    assertCutOff(i -> guesser.basic(user, user + i).get(base + "basic"));
    assertThat(guesser.get(base + "basic").status()).isEqualTo(401);
    List<CompletableFuture<Reply>> together = new ArrayList<>();
    for (int i = 0; i < 4 * ATTEMPTS; i++) {
      together.add(owner.sendAsync("POST", base + "basic", "a body"));
    }
    assertThat(together).allMatch(reply -> reply.join().status() == 200);
  }

  @Test
  void codesCountForTheirAccountFromEverywhere() {
    String user = newUser();
    assertCutOff(i -> login(newClient(), "reset", user, "000000"));
    assertThat(login(newClient(), "reset", newUser(), "right").status()).isEqualTo(200);

    assertCutOff(i -> newClient().basic(user + "x", "right").post(base + "code", "000000"));
    assertThat(newClient().basic(newUser(), "right").post(base + "code", "right").status())
        .isEqualTo(200);
  }
}
