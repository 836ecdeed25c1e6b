package com.example.routes.gateway;

import com.example.routes.common.Site;
import com.example.routes.reactive.Pages;
import com.example.routes.reactive.Security;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.web.server.adapter.ForwardedHeaderTransformer;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServer;

/** Spring Cloud Gateway, in front of a bare Reactor Netty server on which Weir has no hook. */
@SpringBootApplication(proxyBeanMethods = false)
public class GatewayApp {
  public static void main(String[] args) {
    Security.run(GatewayApp.class);
  }

  /** What earlier versions do by default on Kubernetes. */
  @Bean
  ForwardedHeaderTransformer forwardedHeaderTransformer() {
    ForwardedHeaderTransformer transformer = new ForwardedHeaderTransformer(false);
    transformer.setUseForwardedPrefix(true);
    return transformer;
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
                  String query = String.valueOf(uri.getQuery());
                  if (query.equals("quota")) {
                    Site.OWN_QUOTA.forEach(response::header);
                  }
                  if (request.method() == HttpMethod.HEAD) {
                    // Or a stream would keep this pooled connection busy for good.
                    return response.send();
                  }
                  return response.sendString(
                      query.equals("sized") ? Mono.just(area) : Pages.body(area, query));
                })
            .bindNow()
            .port();
    return builder
        .routes()
        .route(route -> route.alwaysTrue().uri("http://127.0.0.1:" + port))
        .build();
  }
}
