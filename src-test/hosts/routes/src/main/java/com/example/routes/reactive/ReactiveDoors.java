package com.example.routes.reactive;

import com.example.routes.common.Doors;
import java.util.List;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.context.NoOpServerSecurityContextRepository;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The doors on WebFlux, through its binders. Spring Security checks any Basic header first, and has
 * its own form login at {@code /door/signin}.
 */
@RestController
@EnableAutoConfiguration
public class ReactiveDoors {
  /** What a form is bound to. */
  public record Form(String user, String pass) {}

  public static void main(String[] args) {
    Security.run(ReactiveDoors.class);
  }

  @RequestMapping("/door/form")
  Mono<Void> form(
      @ModelAttribute("form") Form form, ServerHttpRequest request, ServerHttpResponse response) {
    return answer(form.user() + ":" + form.pass(), request, response);
  }

  @RequestMapping("/door/worker/hash")
  Mono<Void> worker(
      @RequestBody byte[] body, ServerHttpRequest request, ServerHttpResponse response) {
    return Mono.fromCallable(() -> door(body, request, response))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMap(written -> written);
  }

  @RequestMapping("/door/**")
  Mono<Void> door(
      @RequestBody(required = false) byte[] body,
      ServerHttpRequest request,
      ServerHttpResponse response) {
    return answer(body == null ? "" : Doors.text(body), request, response);
  }

  private static Mono<Void> answer(
      String read, ServerHttpRequest request, ServerHttpResponse response) {
    String door = Doors.nameIn(request.getURI().getPath());
    return Mono.fromFuture(Doors.answer(door, read, request.getHeaders()::getFirst))
        .flatMap(
            answer -> {
              response.setRawStatusCode(answer.status());
              response.getHeaders().setAll(answer.headers());
              return response.writeWith(
                  Flux.fromIterable(answer.body()).map(response.bufferFactory()::wrap));
            });
  }

  @Bean
  @Order(0)
  SecurityWebFilterChain doors(ServerHttpSecurity http) {
    if (Boolean.getBoolean("stateless")) {
      http.requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
          .securityContextRepository(NoOpServerSecurityContextRepository.getInstance());
    }
    return http.securityMatcher(ServerWebExchangeMatchers.pathMatchers("/door/**"))
        .csrf(ServerHttpSecurity.CsrfSpec::disable)
        .httpBasic(Customizer.withDefaults())
        .formLogin(
            form ->
                form.loginPage("/door/signin")
                    .securityContextRepository(NoOpServerSecurityContextRepository.getInstance())
                    .authenticationSuccessHandler((exchange, user) -> Mono.empty()))
        .authenticationManager(
            login ->
                login.getCredentials().toString().contains("right")
                    ? Mono.just(
                        UsernamePasswordAuthenticationToken.authenticated(
                            login.getName(), null, List.of()))
                    : Mono.error(new BadCredentialsException("wrong")))
        .build();
  }
}
