package com.example.routes.jdk;

import com.example.routes.common.Doors;
import com.example.routes.common.Site;
import com.example.routes.common.VirtualThreads;
import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** The doors on the JDK's server, which has one way to read a body. */
public final class JdkDoors {
  private JdkDoors() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 500);
    server.createContext("/", JdkDoors::serve);
    server
        .createContext("/door/code", JdkDoors::serve)
        .setAuthenticator(
            new BasicAuthenticator("site") {
              @Override
              public boolean checkCredentials(String user, String password) {
                return Site.isRight(password);
              }
            });
    server.setExecutor(VirtualThreads.ifWanted().orElseGet(Executors::newCachedThreadPool));
    server.start();
    Site.announce(server.getAddress().getPort());
  }

  private static void serve(HttpExchange exchange) throws IOException {
    String door = Doors.nameIn(exchange.getRequestURI().getPath());
    String read = Doors.text(exchange.getRequestBody().readAllBytes());
    Doors.Answer answer = Doors.answer(door, read, exchange.getRequestHeaders()::getFirst).join();
    answer.headers().forEach(exchange.getResponseHeaders()::set);
    exchange.sendResponseHeaders(answer.status(), 0);
    try (OutputStream body = exchange.getResponseBody()) {
      for (byte piece : answer.body().get(0)) {
        body.write(piece);
      }
      body.write(answer.body().get(1));
    }
  }
}
