package com.example.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.users.Pages;
import com.example.users.UserStore;
import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** The JDK's own HTTP server with Basic logins. */
public final class JdkApp {
  private final UserStore users = new UserStore();
  private final Pages pages = new Pages(users);

  public static void main(String[] args) throws IOException {
    new JdkApp().serve();
  }

  private void serve() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 512);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/", this::servePage);
    guard(server.createContext("/basic", this::servePage), new StoreAuthenticator());
    guard(server.createContext("/custom", this::servePage), new OwnFailureStatus());
    server.start();
    System.out.println("listening on " + server.getAddress().getPort());
  }

  private static void guard(HttpContext context, BasicAuthenticator authenticator) {
    context.setAuthenticator(authenticator);
    context.getFilters().add(new OutageFilter());
  }

  private void servePage(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = pages.at(exchange.getRequestURI().getPath()).join().getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private class StoreAuthenticator extends BasicAuthenticator {
    StoreAuthenticator() {
      super("example");
    }

    @Override
    public boolean checkCredentials(String user, String password) {
      return users.check(user, password);
    }
  }

  private final class OwnFailureStatus extends StoreAuthenticator {
    @Override
    public Result authenticate(HttpExchange exchange) {
      Result result = super.authenticate(exchange);
      return result instanceof Failure failure && failure.getResponseCode() == 401
          ? new Failure(403)
          : result;
    }
  }

  private static final class OutageFilter extends Filter {
    @Override
    public void doFilter(HttpExchange exchange, Chain chain) throws IOException {
      try {
        chain.doFilter(exchange);
      } catch (UncheckedIOException outage) {
        exchange.sendResponseHeaders(503, -1);
      }
    }

    @Override
    public String description() {
      return "Answers 503 while the user store is down";
    }
  }
}
