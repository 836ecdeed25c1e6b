package com.example.routes.webflux;

import com.example.routes.common.Site;
import com.example.routes.reactive.Pages;
import com.example.routes.reactive.Security;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.reactive.filter.OrderedHiddenHttpMethodFilter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.socket.server.support.HandshakeWebSocketService;
import org.springframework.web.reactive.socket.server.upgrade.ReactorNettyRequestUpgradeStrategy;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A WebFlux controller. */
@SpringBootApplication(proxyBeanMethods = false)
@RestController
@Import(ChosenServer.class)
public class WebfluxApp {
  public static void main(String[] args) {
    Security.run(WebfluxApp.class);
  }

  @Bean
  OrderedHiddenHttpMethodFilter methodFilter() {
    return new OrderedHiddenHttpMethodFilter();
  }

  @RequestMapping(
      path = "/{area}/**",
      method = {RequestMethod.GET, RequestMethod.DELETE})
  Flux<String> page(@PathVariable("area") String area, ServerHttpRequest request) {
    return Pages.body(area, String.valueOf(request.getURI().getQuery()));
  }

  @GetMapping(path = "/{area}/**", params = "sized")
  String sized(@PathVariable("area") String area) {
    return area;
  }

  @GetMapping(path = "/{area}/**", params = "quota")
  void quota(ServerHttpResponse response) {
    Site.OWN_QUOTA.forEach(response.getHeaders()::add);
  }

  @GetMapping(path = "/{area}/**", params = "events", produces = "text/event-stream")
  Flux<String> events(@PathVariable("area") String area) {
    return Pages.body(area, "events");
  }

  @GetMapping(path = "/{area}/**", params = "socket")
  Mono<Void> socket(ServerWebExchange exchange) {
    return new HandshakeWebSocketService(new ReactorNettyRequestUpgradeStrategy())
        .handleRequest(exchange, session -> session.receive().then());
  }

  @GetMapping(path = "/{area}/**", params = "download")
  Resource download() {
    return new FileSystemResource(Site.download());
  }
}
