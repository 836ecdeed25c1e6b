package dev.weir.routes;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.harness.Eventually;
import dev.weir.harness.Http;
import dev.weir.harness.Http.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a request takes and frees its place in a concurrency limit, on every stack. */
abstract class PlaceContract extends SiteFixture {
  private static final List<HttpClient> POOL =
      Stream.generate(() -> HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build())
          .limit(2)
          .toList();

  PlaceContract(String module, String base, String... options) {
    super(module, base, options);
  }

  @Test
  void aPlaceIsHeldUntilAnAsynchronousResponseEnds() {
    assertHasTwoPlaces(site.newClient());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "fail", "timeout"})
  void aPlaceIsFreedAfter(String action) {
    Http client = site.newClient();
    for (int i = 0; i < 3; i++) {
      Eventually.until("a place for " + action, () -> isAdmitted(client, "/slots/x?" + action));
    }
    assertHasTwoPlaces(client);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "events", "download"})
  void aPlaceIsFreedWhenTheClientCancelsIts(String action) throws IOException {
    String address = site.newAddress();
    Http client = site.local().forwardedFor(address);
    try (Socket one = open("GET", action, address);
        Socket two = open("GET", action, address)) {
      assertThat(List.of(statusLine(one), statusLine(two))).containsOnly("HTTP/1.1 200");
      assertThat(get(client, "/slots/x").status()).isEqualTo(429);
    }
    assertHasTwoPlaces(client);
  }

  /** No write can fail here, since nothing is sent after the headers. */
  @Test
  void aPlaceIsFreedAfterHeadOnAnEventStream() throws IOException {
    String address = site.newAddress();
    try (Socket head = open("HEAD", "events", address)) {
      assertThat(statusLine(head)).isEqualTo("HTTP/1.1 200");
    }
    assertHasTwoPlaces(site.local().forwardedFor(address));
  }

  @Test
  void hangingUpFreesAPlaceOnlyWhenItsBlockingHandlerHasEnded() throws IOException {
    String address = site.newAddress();
    Http client = site.local().forwardedFor(address);
    try (Socket one = open("GET", "block", address);
        Socket two = open("GET", "block", address)) {
      Eventually.until("two handlers block", () -> site.probe("held") == 2);
      assertThat(List.of(one, two)).allMatch(Socket::isConnected);
    }
    List<Integer> meanwhile =
        Stream.generate(() -> get(client, "/slots/x").status()).limit(10).toList();
    site.probe("release");

    assertThat(meanwhile).containsOnly(429);
    assertHasTwoPlaces(client);
  }

  /** It takes turns between two connections, as a pool or a proxy does. */
  @ParameterizedTest
  @CsvSource({
    "GET, none, 30",
    "GET, empty, 30",
    "HEAD, none, 30",
    "GET, sized, 6",
    "GET, async, 6"
  })
  void aClientThatWaitsForEachAnswerIsNeverRefused(String method, String action, int requests)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + site.port + base + "/open/alone?" + action))
            .method(method, BodyPublishers.noBody())
            .header("X-Forwarded-For", site.newAddress())
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(Eventually.PATIENCE)
            .build();
    for (int i = 0; i < requests; i++) {
      assertThat(POOL.get(i % 2).send(request, BodyHandlers.discarding()).statusCode())
          .as("request %d", i)
          .isLessThan(300);
    }
  }

  /**
   * For a server that upgrades to HTTP/2, where a client cancels a stream and not the connection.
   */
  void assertKeepsPlacesOverHttp2() throws IOException, InterruptedException {
    HttpClient http2 = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    String address = site.newAddress();
    Function<String, HttpRequest> to =
        path ->
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + site.port + base + path))
                .header("X-Forwarded-For", address)
                .build();
    http2.send(to.apply("/open/x"), BodyHandlers.discarding());
    HttpResponse<Void> own = http2.send(to.apply("/many/x?quota"), BodyHandlers.discarding());
    assertThat(own.version()).isEqualTo(HttpClient.Version.HTTP_2);
    assertThat(own.headers().allValues(REMAINING)).containsExactly("49");
    for (String action : List.of("none", "sized", "empty", "async", "none")) {
      assertThat(
              http2.send(to.apply("/open/alone?" + action), BodyHandlers.discarding()).statusCode())
          .as(action)
          .isLessThan(300);
    }

    Http client = site.local().forwardedFor(address);
    try (InputStream one =
            http2.send(to.apply("/slots/x?events"), BodyHandlers.ofInputStream()).body();
        InputStream two =
            http2.send(to.apply("/slots/x?events"), BodyHandlers.ofInputStream()).body()) {
      assertThat(List.of(one.read(), two.read())).containsOnly((int) '.');
      assertThat(get(client, "/slots/x").status()).isEqualTo(429);
    }
    assertHasTwoPlaces(client);
  }

  void assertThatAnOpenWebSocketHoldsNoPlace() {
    String address = site.newAddress();
    URI uri = URI.create("ws://127.0.0.1:" + site.port + base + "/slots/x?socket");
    WebSocket socket =
        POOL.get(0)
            .newWebSocketBuilder()
            .header("X-Forwarded-For", address)
            .buildAsync(uri, new WebSocket.Listener() {})
            .join();
    try {
      assertHasTwoPlaces(site.local().forwardedFor(address));
    } finally {
      socket.abort();
    }
  }

  /** A server may answer a moment before it has ended the request, so a place is waited for. */
  private void assertHasTwoPlaces(Http client) {
    List<CompletableFuture<Reply>> held = new ArrayList<>();
    Eventually.until(
        "two requests are held",
        () -> {
          held.removeIf(CompletableFuture::isDone);
          if (held.size() < 2) {
            held.add(client.sendAsync("GET", base + "/slots/x?hold", ""));
          }
          return site.probe("held") == 2;
        });
    Reply third = get(client, "/slots/x");
    Reply neighbour = get(site.newClient(), "/slots/x");
    site.probe("release");

    assertThat(List.of(third.status(), neighbour.status())).containsExactly(429, 200);
    assertThat(held).extracting(reply -> reply.join().body()).containsExactly("slots", "slots");
    Eventually.until("a place is free again", () -> isAdmitted(client, "/slots/x"));
  }

  private boolean isAdmitted(Http client, String path) {
    try {
      return get(client, path).status() != 429;
    } catch (UncheckedIOException dropped) {
      // The JDK's server answers an exception by closing the connection.
      return true;
    }
  }

  /** A request for a place, on a connection that the test can close. */
  private Socket open(String method, String action, String address) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), site.port);
    socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
    String request = "%s %s/slots/x?%s HTTP/1.1\r\nHost: site\r\nX-Forwarded-For: %s\r\n\r\n";
    socket
        .getOutputStream()
        .write(request.formatted(method, base, action, address).getBytes(US_ASCII));
    return socket;
  }

  private static String statusLine(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes(12), US_ASCII);
  }
}
