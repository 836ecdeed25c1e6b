package com.example.routes.micronaut;

import com.example.routes.common.Site;
import com.example.routes.reactive.Pages;
import io.micronaut.context.ApplicationContext;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.RequestFilter;
import io.micronaut.http.annotation.ServerFilter;
import io.micronaut.runtime.server.EmbeddedServer;
import io.micronaut.security.annotation.Secured;
import io.micronaut.security.authentication.AuthenticationRequest;
import io.micronaut.security.authentication.AuthenticationResponse;
import io.micronaut.security.authentication.provider.HttpRequestAuthenticationProvider;
import io.micronaut.security.rules.SecurityRule;
import io.micronaut.websocket.annotation.OnMessage;
import io.micronaut.websocket.annotation.ServerWebSocket;
import jakarta.inject.Singleton;
import java.util.Map;
import reactor.core.publisher.Flux;

/** Micronaut with its security module, behind a filter that mutates each request. */
@Controller(produces = MediaType.TEXT_PLAIN)
@Secured(SecurityRule.IS_ANONYMOUS)
public class MicronautApp {
  public static void main(String[] args) {
    Map<String, Object> settings =
        Map.of(
            "micronaut.server.host",
            "127.0.0.1",
            "micronaut.server.port",
            -1,
            "micronaut.server.context-path",
            Site.CONTEXT,
            "micronaut.server.client-address-header",
            "X-Forwarded-For",
            "micronaut.server.cors.enabled",
            true,
            "micronaut.server.cors.localhost-pass-through",
            true,
            "micronaut.server.cors.configurations.shop.allowed-origins",
            Site.ALLOWED_ORIGIN);
    Site.announce(ApplicationContext.run(EmbeddedServer.class, settings).getPort());
  }

  @Get("/{area:few|many|anyone|slots|open|probe}/{+page}")
  Flux<String> serve(String area, String page, HttpRequest<?> request) {
    return Pages.body(area, String.valueOf(request.getUri().getQuery()));
  }

  @Get("/many/own")
  HttpResponse<String> ownQuota() {
    return HttpResponse.ok("many").headers(headers -> Site.OWN_QUOTA.forEach(headers::add));
  }

  @Post(value = "/{area:few|many}/x", consumes = MediaType.ALL)
  String post(String area) {
    return area;
  }

  @Get("/user/x")
  @Secured(SecurityRule.IS_AUTHENTICATED)
  String user() {
    return "user";
  }

  @ServerWebSocket("/many/socket")
  @Secured(SecurityRule.IS_ANONYMOUS)
  static class Socket {
    @OnMessage
    void ignore(String message) {}
  }

  @ServerFilter(ServerFilter.MATCH_ALL_PATTERN)
  static class Mutating {
    @RequestFilter
    HttpRequest<?> mutate(HttpRequest<?> request) {
      // Nothing can be bound from the body of a mutated request.
      return request.getPath().contains("/door/") ? request : request.mutate();
    }
  }

  @Singleton
  static class Passwords<B> implements HttpRequestAuthenticationProvider<B> {
    @Override
    public AuthenticationResponse authenticate(
        HttpRequest<B> request, AuthenticationRequest<String, String> login) {
      return Site.isRight(login.getSecret())
          ? AuthenticationResponse.success(login.getIdentity())
          : AuthenticationResponse.failure();
    }
  }
}
