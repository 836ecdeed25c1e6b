package dev.weir.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import dev.weir.harness.Jvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** The doors of one test application under Weir, and the clients that knock at them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DoorFixture {
  static final int ATTEMPTS = 5;
  static final String CONFIG =
      """
      {
        presets: "auto",
        gateway: { trustedProxies: ["127.0.0.1"], auth: { rateLimit: { maxAttempts: 5 } } },
        logins: [
          { route: "POST /door/stream", account: "user", credential: "pass", right: 200 },
          { route: "POST /door/reader", account: "user", credential: "pass", right: [200, 204] },
          { route: "POST /door/async", account: "user", credential: "pass", right: 200 },
          { route: "POST /door/form", account: "user", credential: "pass", right: 200, scope: "forms" },
          { route: "POST /door/redirect", account: "user", credential: "pass", right: "location.endsWith('/home')" },
          { route: "POST /door/rpc", account: "user", credential: "pass", right: "json(body).ok == true" },
          { route: "POST /door/session", account: "user", credential: "pass", right: "header('Set-Cookie') != null" },
          { route: "POST /door/reset", account: "user", code: true, right: 200 },
          { route: "POST /door/code", code: true, right: 200 },
          { route: "/door/basic/**", right: "status != 401" },
        ],
      }
      """;
  static final String JSON = "Content-Type: application/json";
  static final String FORM = "Content-Type: application/x-www-form-urlencoded";
  static final String CHUNKED = "Transfer-Encoding: chunked";

  private final Jvm jvm;
  final String base;
  Site site;
  private int used;

  DoorFixture(String module, String mainClass, String base, String... options) {
    jvm = Jvm.mainClass("com.example.routes." + mainClass, Site.jar(module)).options(options);
    this.base = base + "/door/";
  }

  @BeforeAll
  void start() {
    site = new Site(jvm.agentConfig(CONFIG), "");
  }

  @AfterAll
  void noHookHasFailed() {
    site.close();
    assertThat(site.process.stderr()).doesNotContain("\" failed: ", "failed logins", "dev.weir.");
  }

  static void assertCutOff(IntFunction<Reply> guess) {
    List<Boolean> expected = new ArrayList<>(Collections.nCopies(ATTEMPTS, false));
    expected.add(true);
    List<Integer> statuses =
        IntStream.rangeClosed(0, ATTEMPTS).mapToObj(guess).map(Reply::status).toList();
    assertThat(statuses.stream().map(status -> status == 429))
        .as("%s", statuses)
        .isEqualTo(expected);
  }

  static void assertRead(Wire.Head response, String sent) {
    assertThat(response.headers().get("X-Read")).as("%s", response).isEqualTo(digest(sent));
  }

  static String digest(String read) {
    return read.length() + "/" + read.hashCode();
  }

  List<Integer> inParallel(Http client, IntFunction<String> body) {
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, 3 * ATTEMPTS)
            .mapToObj(i -> client.sendAsync("POST", base + "async", body.apply(i)))
            .toList();
    return replies.stream().map(reply -> reply.join().status()).toList();
  }

  Reply login(Http client, String door, String user, String password) {
    return client
        .header("Content-Type", "application/json")
        .post(base + door, json(user, password));
  }

  static String json(String user, String password) {
    return "{\"user\":\"" + user + "\",\"pass\":\"" + password + "\"}";
  }

  static String multipart(String user, String password) {
    String part = "--b0\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n";
    return part.formatted("user", user) + part.formatted("pass", password) + "--b0--\r\n";
  }

  Wire.Head post(String door, String body, String type) throws IOException {
    try (Wire wire = head(door, type, length(body))) {
      return wire.send(body).read();
    }
  }

  Wire head(String door, String... headers) throws IOException {
    return new Wire(site.port).send(headOf(newAddress(), door, headers));
  }

  String headOf(String address, String door, String... headers) {
    return "POST %s HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: %s\r\n%s\r\n\r\n"
        .formatted(base + door, address, String.join("\r\n", headers));
  }

  static String length(String body) {
    return "Content-Length: " + body.length();
  }

  HttpRequest.Builder request(String door) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + site.port + base + door))
        .timeout(Eventually.PATIENCE);
  }

  HttpResponse<String> send(HttpClient client, String address, String door, String body) {
    HttpRequest.Builder request = request(door).header("X-Forwarded-For", address);
    return client
        .sendAsync(
            request.POST(BodyPublishers.ofString(body, UTF_8)).build(), BodyHandlers.ofString())
        .join();
  }

  int probe(String question) {
    return Integer.parseInt(site.local().get(base + question).body());
  }

  String newUser() {
    return "user" + ++used;
  }

  /** Each is in a network of its own. It is header text, never dialled. */
  String newAddress() {
    used++;
    return "198." + (18 + used / 256) + "." + used % 256 + ".1";
  }

  Http newClient() {
    return client(newAddress());
  }

  Http client(String address) {
    return site.local().forwardedFor(address);
  }
}
