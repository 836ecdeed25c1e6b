package com.example.gateway;

import static org.springframework.security.config.Customizer.withDefaults;
import static org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers.pathMatchers;

import com.example.common.Tokens;
import com.example.common.UserStore;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authentication.DelegatingReactiveAuthenticationManager;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.ReactiveAuthenticationManagerAdapter;
import org.springframework.security.authentication.UserDetailsRepositoryReactiveAuthenticationManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.userdetails.ReactiveUserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.oauth2.jwt.NimbusReactiveJwtDecoder;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;
import org.springframework.security.oauth2.server.resource.introspection.ReactiveOpaqueTokenIntrospector;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.WebFilterExchange;
import reactor.core.publisher.Mono;

/** One filter chain for each way to log in. */
@Configuration(proxyBeanMethods = false)
class SecurityConfig {
  @Bean
  ReactiveUserDetailsService users(UserStore store) {
    return name -> Mono.fromFuture(() -> store.find(name)).flatMap(Mono::justOrEmpty);
  }

  @Bean
  ReactiveJwtDecoder jwtDecoder() {
    return NimbusReactiveJwtDecoder.withSecretKey(Tokens.JWT_KEY).build();
  }

  @Bean
  SecurityWebFilterChain basic(ServerHttpSecurity http) {
    return guard(http, "/basic/**").httpBasic(withDefaults()).build();
  }

  @Bean
  SecurityWebFilterChain form(ServerHttpSecurity http) {
    return guard(http, "/form/**")
        .formLogin(
            form ->
                form.loginPage("/public")
                    .requiresAuthenticationMatcher(pathMatchers(HttpMethod.POST, "/form/login"))
                    .authenticationFailureHandler(SecurityConfig::forbid))
        .build();
  }

  @Bean
  SecurityWebFilterChain jwt(ServerHttpSecurity http) {
    return guard(http, "/bearer/**").oauth2ResourceServer(api -> api.jwt(withDefaults())).build();
  }

  @Bean
  SecurityWebFilterChain opaque(ServerHttpSecurity http, Tokens tokens) {
    ReactiveOpaqueTokenIntrospector introspector =
        token -> Mono.fromFuture(() -> tokens.introspect(token));
    return guard(http, "/opaque/**")
        .oauth2ResourceServer(api -> api.opaqueToken(opaque -> opaque.introspector(introspector)))
        .build();
  }

  @Bean
  SecurityWebFilterChain two(
      ServerHttpSecurity http, ReactiveUserDetailsService users, PasswordEncoder encoder) {
    var local = new UserDetailsRepositoryReactiveAuthenticationManager(users);
    local.setPasswordEncoder(encoder);
    var both =
        new DelegatingReactiveAuthenticationManager(
            local, login -> Mono.error(new AuthenticationServiceException("the store is down")));
    both.setContinueOnError(true);
    return guard(http, "/two/**").authenticationManager(both).httpBasic(withDefaults()).build();
  }

  /** A blocking provider on another thread, as for LDAP. */
  @Bean
  SecurityWebFilterChain adapted(
      ServerHttpSecurity http, UserStore store, PasswordEncoder encoder) {
    var provider = new DaoAuthenticationProvider(store::load);
    provider.setPasswordEncoder(encoder);
    var manager = new ReactiveAuthenticationManagerAdapter(new ProviderManager(provider));
    return guard(http, "/adapted/**")
        .authenticationManager(manager)
        .httpBasic(withDefaults())
        .build();
  }

  /** In place of an email, the answer to the request for a token has the token. */
  @Bean
  SecurityWebFilterChain oneTimeTokens(ServerHttpSecurity http) {
    return guard(http, "/ott/**")
        .oneTimeTokenLogin(
            login ->
                login
                    .loginProcessingUrl("/ott/login")
                    .tokenGenerationSuccessHandler(
                        (exchange, token) -> {
                          exchange.getResponse().getHeaders().set("Token", token.getTokenValue());
                          return exchange.getResponse().setComplete();
                        }))
        .build();
  }

  private static ServerHttpSecurity guard(ServerHttpSecurity http, String paths) {
    return http.securityMatcher(pathMatchers(paths))
        .csrf(csrf -> csrf.disable())
        .authorizeExchange(exchanges -> exchanges.anyExchange().authenticated());
  }

  private static Mono<Void> forbid(WebFilterExchange login, AuthenticationException failure) {
    ServerHttpResponse response = login.getExchange().getResponse();
    response.setRawStatusCode(403);
    return response.setComplete();
  }
}
