package com.example.routes.webflux;

import com.example.routes.reactive.Pages;
import com.example.routes.reactive.Security;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

/** A WebFlux controller. */
@SpringBootApplication(proxyBeanMethods = false)
@RestController
public class WebfluxApp {
  public static void main(String[] args) {
    Security.run(WebfluxApp.class);
  }

  @GetMapping("/{area}/**")
  Flux<String> page(@PathVariable("area") String area, ServerHttpRequest request) {
    return Pages.body(area, String.valueOf(request.getURI().getQuery()));
  }
}
