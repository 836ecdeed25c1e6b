package com.example.routes.reactive;

import com.example.routes.common.Site;
import java.util.List;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.web.cors.CorsConfiguration;
import reactor.core.publisher.Mono;

/** Spring Security on WebFlux. Those who do not sign in get its anonymous principal. */
public class Security {
  public static void run(Class<?>... parts) {
    String[] settings = {
      "--server.port=0",
      "--server.address=127.0.0.1",
      "--spring.webflux.base-path=" + System.getProperty("base", Site.CONTEXT),
      "--server.forward-headers-strategy=" + System.getProperty("strategy", "framework"),
      "--spring.cloud.compatibility-verifier.enabled=false"
    };
    Environment started =
        new SpringApplicationBuilder(parts).sources(Security.class).run(settings).getEnvironment();
    Site.announce(started.getRequiredProperty("local.server.port", Integer.class));
  }

  @Bean
  SecurityWebFilterChain chain(ServerHttpSecurity http) {
    CorsConfiguration cors = new CorsConfiguration();
    cors.addAllowedOrigin(Site.ALLOWED_ORIGIN);
    cors.setAllowCredentials(true);
    return http.authorizeExchange(
            pages -> pages.pathMatchers("/user/**").authenticated().anyExchange().permitAll())
        .cors(origins -> origins.configurationSource(exchange -> cors))
        .anonymous(Customizer.withDefaults())
        .csrf(csrf -> csrf.disable())
        .httpBasic(Customizer.withDefaults())
        .authenticationManager(
            login ->
                Site.isRight(login.getCredentials().toString())
                    ? Mono.just(
                        UsernamePasswordAuthenticationToken.authenticated(
                            login.getName(), null, List.of()))
                    : Mono.error(new BadCredentialsException("wrong")))
        .build();
  }
}
