package com.example.gateway;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.context.annotation.Bean;

/** A Spring Cloud Gateway with pages of its own behind Spring Security. */
@SpringBootApplication(scanBasePackages = "com.example", proxyBeanMethods = false)
public class GatewayApplication {
  public static void main(String[] args) {
    SpringApplication.run(GatewayApplication.class, args);
  }

  @Bean
  RouteLocator routes(RouteLocatorBuilder builder) {
    return builder
        .routes()
        .route("reports", route -> route.path("/reports/**").uri("forward:/public"))
        .route("news", route -> route.path("/news/**").uri("forward:/public"))
        .build();
  }
}
