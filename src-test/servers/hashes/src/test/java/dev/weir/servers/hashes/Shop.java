package dev.weir.servers.hashes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;

/** Takes a password as the body of any request, and checks it with the library in a header. */
public final class Shop {
  private Shop() {}

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])), 0);
    server.createContext("/", exchange -> answer(exchange, check(exchange)));
    server.createContext(
        "/pooled",
        exchange -> answer(exchange, CompletableFuture.supplyAsync(() -> check(exchange)).join()));
    server
        .createContext("/basic", exchange -> answer(exchange, true))
        .setAuthenticator(
            new BasicAuthenticator("shop") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return Library.JBCRYPT.accepts(password);
              }
            });
    server.start();
    System.out.println("listening");
  }

  private static boolean check(HttpExchange exchange) {
    try {
      return Library.valueOf(exchange.getRequestHeaders().getFirst("Library"))
          .accepts(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void answer(HttpExchange exchange, boolean accepted) throws IOException {
    exchange.sendResponseHeaders(accepted ? 200 : 401, -1);
    exchange.close();
  }
}
