package dev.weir.servers.hashes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * Checks passwords in each of the ways that applications do. The password of a user is "right-" and
 * the name, and every name exists unless it begins with "nobody".
 */
public final class Shop {
  private static final Map<String, String> HASHES = new ConcurrentHashMap<>();
  private static final Library BCRYPT = Library.JBCRYPT;

  private Shop() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])), 200);
    server.createContext("/", Shop::serve);
    server
        .createContext("/basic", exchange -> answer(exchange, true))
        .setAuthenticator(
            new BasicAuthenticator("shop") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return isRight(user, password);
              }
            });
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    System.out.println("listening");
  }

  private static void serve(HttpExchange exchange) throws IOException {
    Map<String, String> form = new HashMap<>();
    for (String field : new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&")) {
      form.put(field.replaceFirst("=.*", ""), field.replaceFirst(".*=", ""));
    }
    // Spring's binder, too, takes a header for a field.
    for (String name : List.of("user", "password")) {
      form.compute(
          name,
          (same, sent) ->
              exchange
                  .getRequestHeaders()
                  .getOrDefault(name, List.of(sent == null ? "" : sent))
                  .get(0));
    }
    answer(
        exchange, accepts(exchange.getRequestURI().getPath().replaceFirst("^/listed", ""), form));
  }

  private static boolean accepts(String path, Map<String, String> form) {
    String user = form.getOrDefault("tenant", "") + form.get("user");
    String password = form.get("password");
    return switch (path) {
      case "/library" -> isRight(Library.valueOf(user), user, password);
      case "/change" -> isRight(user, password) && isUnused(user, form.get("new"));
      case "/reset" -> isUnused(user, form.get("new"));
      case "/renew" -> renews(Library.valueOf(form.get("library")), user, form.get("new"));
      case "/nag" -> isRight(user, password) && !isRight(user, "changeme");
      case "/key" -> IntStream.range(0, 20).anyMatch(i -> isRight(user + i, password));
      case "/every-key" ->
          IntStream.range(0, 20).filter(i -> isRight(user + i, password)).toArray().length > 0;
      case "/encoders" ->
          Library.SPRING_ARGON.accepts(password, hashOf(BCRYPT, user)) || isRight(user, password);
      case "/columns" -> isRight(user + "-unset", password) || isRight(user, password);
      case "/nested" -> isRight(Library.SPRING_BCRYPT, user, password);
      case "/passwords" ->
          IntStream.range(0, 100)
                  .filter(i -> isRight(user, i == 50 ? password : password + i))
                  .toArray()
                  .length
              > 0;
      case "/endless" -> BCRYPT.accepts(password, hashOf(BCRYPT, user).replace("$04$", "$30$"));
      case "/token" ->
          "good".equals(form.get("refresh_token"))
              || (!form.containsKey("refresh_token") && isRight(user, password));
      case "/pooled" -> CompletableFuture.supplyAsync(() -> isRight(user, password)).join();
      default -> isRight(user.startsWith("nobody") ? "dummy" : user, password);
    };
  }

  private static boolean renews(Library library, String user, String password) {
    return !isRight(library, user, password) && !library.hash(password).isEmpty();
  }

  private static boolean isUnused(String user, String password) {
    boolean isUnused =
        !isRight(user, password)
            && IntStream.range(0, 24).noneMatch(i -> isRight(user + "-old" + i, password));
    if (isUnused) {
      HASHES.put(user, BCRYPT.hash(password));
    }
    return isUnused;
  }

  private static boolean isRight(String user, String password) {
    return isRight(BCRYPT, user, password);
  }

  private static boolean isRight(Library library, String user, String password) {
    return library.accepts(password, hashOf(library, user));
  }

  private static String hashOf(Library library, String user) {
    return HASHES.computeIfAbsent(user, name -> library.hash("right-" + name));
  }

  private static void answer(HttpExchange exchange, boolean accepted) throws IOException {
    exchange.getResponseHeaders().set("Accepted", Boolean.toString(accepted));
    exchange.sendResponseHeaders(accepted ? 200 : 401, -1);
    exchange.close();
  }
}
