package com.example.routes.jdk;

import com.example.routes.common.Site;
import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.concurrent.Executors;

/** The JDK's server, with a context for each area. */
public final class JdkApp {
  private JdkApp() {}

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 500);
    for (String area : Site.AREAS) {
      HttpContext context = server.createContext("/" + area, exchange -> serve(area, exchange));
      context.getFilters().add(Filter.beforeHandler("cors", JdkApp::allowOrigin));
      if (area.equals("user")) {
        context.setAuthenticator(
            new BasicAuthenticator("site") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return Site.isRight(password);
              }
            });
      }
    }
    server.setExecutor(Executors.newFixedThreadPool(16));
    server.start();
    Site.announce(server.getAddress().getPort());
  }

  private static void allowOrigin(HttpExchange exchange) {
    if (Site.ALLOWED_ORIGIN.equals(exchange.getRequestHeaders().getFirst("Origin"))) {
      Site.CORS_HEADERS.forEach(exchange.getResponseHeaders()::set);
    }
  }

  private static void serve(String area, HttpExchange exchange) throws IOException {
    String query = String.valueOf(exchange.getRequestURI().getQuery());
    switch (query) {
      case "fail" -> throw new IllegalStateException("as asked");
      case "empty" -> send(exchange, 204, "");
      case "block" -> send(exchange, 200, Site.block(area));
      case "quota" -> {
        Site.OWN_QUOTA.forEach(exchange.getResponseHeaders()::add);
        send(exchange, 200, area);
      }
      case "sized" -> {
        exchange.sendResponseHeaders(200, area.length());
        try (OutputStream body = exchange.getResponseBody()) {
          body.write(area.getBytes(StandardCharsets.UTF_8));
          body.flush();
          Site.pause(query).join();
        }
      }
      case "download" -> {
        exchange.sendResponseHeaders(200, 0);
        Files.copy(Site.download(), exchange.getResponseBody());
      }
      case "close" -> exchange.close();
      case "timeout" -> Site.pause(query).thenRun(() -> send(exchange, 503, ""));
      case "async", "hold" -> Site.pause(query).thenRun(() -> send(exchange, 200, area));
      case "stream", "events" -> {
        exchange.sendResponseHeaders(200, 0);
        OutputStream body = exchange.getResponseBody();
        Site.stream(
            () -> {
              body.write('.');
              body.flush();
              return null;
            },
            query.equals("stream") ? exchange::close : () -> {});
      }
      default -> send(exchange, 200, Site.page(area, query));
    }
  }

  /** Closes only the stream, and nothing when there is no body, as many handlers do. */
  private static void send(HttpExchange exchange, int status, String text) {
    try {
      boolean hasBody = !text.isEmpty() && !exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(status, hasBody ? text.length() : -1);
      if (hasBody) {
        try (OutputStream body = exchange.getResponseBody()) {
          body.write(text.getBytes(StandardCharsets.UTF_8));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
