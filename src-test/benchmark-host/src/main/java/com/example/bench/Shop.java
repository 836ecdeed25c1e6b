package com.example.bench;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.springframework.security.config.Customizer.withDefaults;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.http.ResponseEntity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.NoOpPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Public pages, some for tokens, and one behind a slow directory in which every name is a user. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableCaching
@RestController
public class Shop {
  private static final int CHECK_MILLIS = 100;

  public static void main(String[] args) {
    SpringApplication.run(Shop.class, args);
  }

  @GetMapping({"/public", "/api/page", "/scarce/page", "/basic/page", "/quota/page"})
  String page() {
    return "page";
  }

  @GetMapping("/quota/broken")
  ResponseEntity<String> broken() {
    return ResponseEntity.internalServerError().body("broken");
  }

  @Bean
  SecurityFilterChain bearer(HttpSecurity http) throws Exception {
    return http.securityMatcher("/quota/**")
        .sessionManagement(use -> use.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .oauth2ResourceServer(server -> server.jwt(withDefaults()))
        .build();
  }

  /** A token is {@code USER.PLAN}, since the check of a signature would only add noise. */
  @Bean
  JwtDecoder unsignedTokens() {
    return token ->
        Jwt.withTokenValue(token)
            .header("alg", "none")
            .subject(token.substring(0, token.indexOf('.')))
            .claim("plan", token.substring(token.indexOf('.') + 1))
            .build();
  }

  @Bean
  SecurityFilterChain basic(HttpSecurity http) throws Exception {
    return http.securityMatcher("/basic/**")
        .sessionManagement(use -> use.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .httpBasic(withDefaults())
        .build();
  }

  @Bean
  UserDetailsService directory() {
    return name -> {
      runAsync(() -> {}, delayedExecutor(CHECK_MILLIS, MILLISECONDS, Runnable::run)).join();
      return User.withUsername(name).password(name + "-password").build();
    };
  }

  /** The check's time is a wait, so that the processor does not cap the logins. */
  @Bean
  @SuppressWarnings("deprecation")
  PasswordEncoder plainText() {
    return NoOpPasswordEncoder.getInstance();
  }

  @EventListener
  void announce(ApplicationReadyEvent ready) {
    String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
    System.out.println("listening on " + port);
  }
}
