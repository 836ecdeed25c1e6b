package com.example.routes.gateway;

import com.example.routes.reactive.Pages;
import com.example.routes.reactive.Security;
import java.net.URI;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;
import reactor.netty.http.server.HttpServer;

/** Spring Cloud Gateway, in front of a bare Reactor Netty server on which Weir has no hook. */
@SpringBootApplication(proxyBeanMethods = false)
public class GatewayApp {
  public static void main(String[] args) {
    Security.run(GatewayApp.class);
  }

  @Bean
  RouteLocator routes(RouteLocatorBuilder builder) {
    int port =
        HttpServer.create()
            .host("127.0.0.1")
            .handle(
                (request, response) -> {
                  URI uri = URI.create(request.uri());
                  String area = uri.getPath().split("/")[2];
                  return response.sendString(Pages.body(area, String.valueOf(uri.getQuery())));
                })
            .bindNow()
            .port();
    return builder
        .routes()
        .route(route -> route.alwaysTrue().uri("http://127.0.0.1:" + port))
        .build();
  }
}
