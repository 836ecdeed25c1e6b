package com.example.routes.helidon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.routes.common.Doors;
import com.example.routes.common.Site;
import io.helidon.common.uri.UriQuery;
import io.helidon.http.HeaderNames;
import io.helidon.http.Method;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.FilterChain;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http.RoutingRequest;
import io.helidon.webserver.http.RoutingResponse;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.Principal;
import java.util.Base64;

/** The site and the doors on Helidon, whose handlers all block a virtual thread. */
public final class HelidonApp {
  private HelidonApp() {}

  public static void main(String[] args) {
    HttpRouting.Builder routing = HttpRouting.builder().addFilter(HelidonApp::authenticate);
    routing.any("/door/*", HelidonApp::door);
    for (String area : Site.AREAS) {
      routing.any("/" + area + "/*", (request, response) -> serve(area, request, response));
    }
    Site.announce(WebServer.builder().host("127.0.0.1").routing(routing).build().start().port());
  }

  private static void authenticate(
      FilterChain chain, RoutingRequest request, RoutingResponse response) {
    if (Site.ALLOWED_ORIGIN.equals(header(request, "Origin"))) {
      Site.CORS_HEADERS.forEach(response::header);
    }
    String path = request.prologue().uriPath().path();
    if (path.startsWith("/user/") || path.equals("/door/code")) {
      String header = header(request, "Authorization");
      String pair =
          header == null ? "x:y" : Doors.text(Base64.getDecoder().decode(header.substring(6)));
      if (!Site.isRight(pair.split(":")[1])) {
        response.status(401).send();
        return;
      }
      Principal user = () -> pair.split(":")[0];
      request.context().register(user);
    }
    chain.proceed();
  }

  private static String header(ServerRequest request, String name) {
    return request.headers().first(HeaderNames.create(name)).orElse(null);
  }

  private static void door(ServerRequest request, ServerResponse response) throws IOException {
    byte[] body = request.content().hasEntity() ? request.content().as(byte[].class) : new byte[0];
    String door = Doors.nameIn(request.path().path());
    Doors.Answer answer =
        Doors.answer(door, Doors.text(body), name -> header(request, name)).join();
    response.status(answer.status());
    answer.headers().forEach(response::header);
    try (OutputStream out = response.outputStream()) {
      for (byte[] piece : answer.body()) {
        out.write(piece);
        out.flush();
      }
    }
  }

  private static void serve(String area, ServerRequest request, ServerResponse response)
      throws IOException {
    String query = request.query().rawValue();
    switch (query) {
      case "fail" -> throw new IllegalStateException("as asked");
      case "forward" -> response.reroute("/" + area + "/x", UriQuery.empty());
      case "empty" -> response.status(204).send();
      case "timeout" -> response.status(503).send();
      case "block", "hold" -> response.send(Site.block(area));
      case "quota" -> {
        Site.OWN_QUOTA.forEach(response::header);
        response.send(area);
      }
      case "sized" -> {
        response.contentLength(area.length());
        try (OutputStream body = response.outputStream()) {
          body.write(area.getBytes(UTF_8));
          body.flush();
          Site.pause(query).join();
        }
      }
      case "download" -> Files.copy(Site.download(), response.outputStream());
      case "stream", "events" -> stream(response.outputStream());
      default -> {
        boolean isHead = request.prologue().method().equals(Method.HEAD);
        response.send(isHead ? "" : Site.page(area, query));
      }
    }
  }

  /** It ends by the exception that tells that the client has gone. */
  private static void stream(OutputStream body) throws IOException {
    while (true) {
      body.write('.');
      body.flush();
      Site.pause("stream").join();
    }
  }
}
