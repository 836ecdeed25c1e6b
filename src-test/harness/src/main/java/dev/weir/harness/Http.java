package dev.weir.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An immutable HTTP/1.1 client of one port on 127.0.0.1. It follows no redirect and keeps no
 * cookie.
 *
 * <pre>{@code
 * Http.at(port).forwardedFor("203.0.113.7").basic("admin", "wrong").get("/private").status()
 * }</pre>
 */
public final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private final int port;
  private final HttpRequest.Builder template;

  /** A server's answer. */
  public record Reply(int status, HttpHeaders headers, String body) {
    /** The line that sets Weir's own cookie, or null. */
    public @Nullable String deviceCookie() {
      return headers.allValues("Set-Cookie").stream()
          .filter(line -> line.startsWith("weir_device="))
          .reduce((first, second) -> first + ", twice")
          .orElse(null);
    }

    public List<String> applicationCookies() {
      return headers.allValues("Set-Cookie").stream()
          .filter(line -> !line.startsWith("weir_device="))
          .toList();
    }

    public @Nullable String header(String name) {
      return headers.firstValue(name).orElse(null);
    }
  }

  private Http(int port, HttpRequest.Builder template) {
    this.port = port;
    this.template = template;
  }

  public static Http at(int port) {
    return new Http(port, HttpRequest.newBuilder().timeout(Eventually.PATIENCE));
  }

  /** A client that also sends this header line. */
  public Http header(String name, String value) {
    return new Http(port, template.copy().header(name, value));
  }

  /** Speaks as a proxy would for this client. The address is header text and is never dialled. */
  public Http forwardedFor(String address) {
    return header("X-Forwarded-For", address);
  }

  public Http bearer(String token) {
    return header("Authorization", "Bearer " + token);
  }

  public Http basic(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(UTF_8);
    return header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
  }

  public Reply get(String path) {
    return send("GET", path, "");
  }

  public Reply post(String path, String body) {
    return send("POST", path, body);
  }

  /** Posts a body that is already URL-encoded. */
  public Reply postForm(String path, String form) {
    return header("Content-Type", "application/x-www-form-urlencoded").post(path, form);
  }

  public Reply send(String method, String path, String body) {
    try {
      return reply(CLIENT.send(request(method, path, body), BodyHandlers.ofString()));
    } catch (IOException e) {
      throw new UncheckedIOException(method + " " + path + " on port " + port + " failed", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Requests that are open at the same time each have a connection of their own. */
  public CompletableFuture<Reply> sendAsync(String method, String path, String body) {
    return CLIENT
        .sendAsync(request(method, path, body), BodyHandlers.ofString())
        .thenApply(Http::reply);
  }

  private HttpRequest request(String method, String path, String body) {
    return template
        .copy()
        .uri(URI.create("http://127.0.0.1:" + port + path))
        .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body))
        .build();
  }

  private static Reply reply(HttpResponse<String> response) {
    return new Reply(response.statusCode(), response.headers(), response.body());
  }
}
