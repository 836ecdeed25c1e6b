package com.example.routes.webflux;

import com.example.routes.reactive.ReactiveDoors;
import com.example.routes.reactive.Security;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.web.reactive.server.ConfigurableReactiveWebServerFactory;
import org.springframework.context.annotation.Bean;

/** The server that a system property names. As a program, it serves the doors there. */
public class ChosenServer {
  public static void main(String[] args) {
    Security.run(ReactiveDoors.class, ChosenServer.class);
  }

  @Bean
  @ConditionalOnProperty("factory")
  ConfigurableReactiveWebServerFactory server(@Value("${factory}") String factory)
      throws ReflectiveOperationException {
    return Class.forName(
            "org.springframework.boot.web.embedded." + factory + "ReactiveWebServerFactory")
        .asSubclass(ConfigurableReactiveWebServerFactory.class)
        .getConstructor()
        .newInstance();
  }
}
