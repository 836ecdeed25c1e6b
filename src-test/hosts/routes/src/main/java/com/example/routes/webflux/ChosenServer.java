package com.example.routes.webflux;

import com.example.routes.reactive.ReactiveDoors;
import com.example.routes.reactive.Security;
import java.util.concurrent.Executor;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.web.reactive.server.ConfigurableReactiveWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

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

  /**
   * Spring starts a request on one of Undertow's workers, which then races with the I/O thread for
   * the first bytes of the body. About one large upload in a few thousand fails of that.
   */
  @Bean
  @ConditionalOnProperty("onIoThread")
  HttpHandlerDecoratorFactory onIoThread() {
    return handler ->
        (request, response) ->
            Mono.defer(() -> handler.handle(request, response))
                .subscribeOn(Schedulers.fromExecutor(ioThreadOf(request)));
  }

  /** By reflection, since not every application that has this class has Undertow. */
  private static Executor ioThreadOf(ServerHttpRequest request) {
    Object exchange = ServerHttpRequestDecorator.getNativeRequest(request);
    try {
      return (Executor) exchange.getClass().getMethod("getIoThread").invoke(exchange);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
