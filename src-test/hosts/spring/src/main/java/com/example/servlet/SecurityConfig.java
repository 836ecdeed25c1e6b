package com.example.servlet;

import static org.springframework.security.config.Customizer.withDefaults;

import com.example.common.Tokens;
import com.example.common.UserStore;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.authentication.ott.InMemoryOneTimeTokenService;
import org.springframework.security.authentication.ott.OneTimeTokenAuthenticationProvider;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationProvider;
import org.springframework.security.oauth2.server.resource.authentication.JwtIssuerAuthenticationManagerResolver;
import org.springframework.security.web.SecurityFilterChain;

/** One filter chain for each way to log in. */
@Configuration(proxyBeanMethods = false)
class SecurityConfig {
  /** Spring makes this the parent of each chain's own ProviderManager. */
  @Bean
  AuthenticationManager passwords(UserStore store, PasswordEncoder encoder) {
    return new ProviderManager(provider(store::load, encoder));
  }

  @Bean
  JwtDecoder jwtDecoder() {
    return NimbusJwtDecoder.withSecretKey(Tokens.JWT_KEY).build();
  }

  @Bean
  SecurityFilterChain basic(HttpSecurity http) throws Exception {
    return api(http, "/basic/**").httpBasic(withDefaults()).build();
  }

  @Bean
  SecurityFilterChain form(HttpSecurity http) throws Exception {
    return guard(http, "/form/**")
        .formLogin(
            form ->
                form.loginPage("/public")
                    .loginProcessingUrl("/form/login")
                    .failureHandler((request, response, failure) -> response.setStatus(403)))
        .build();
  }

  @Bean
  SecurityFilterChain jwt(HttpSecurity http) throws Exception {
    return api(http, "/bearer/**").oauth2ResourceServer(api -> api.jwt(withDefaults())).build();
  }

  @Bean
  SecurityFilterChain opaque(HttpSecurity http, Tokens tokens) throws Exception {
    return api(http, "/opaque/**")
        .oauth2ResourceServer(
            api -> api.opaqueToken(opaque -> opaque.introspector(tokens::introspectNow)))
        .build();
  }

  @Bean
  SecurityFilterChain issuers(HttpSecurity http, JwtDecoder decoder) throws Exception {
    AuthenticationManager tenant = new JwtAuthenticationProvider(decoder)::authenticate;
    var resolver = new JwtIssuerAuthenticationManagerResolver(issuer -> tenant);
    return api(http, "/issuers/**")
        .oauth2ResourceServer(api -> api.authenticationManagerResolver(resolver))
        .build();
  }

  @Bean
  SecurityFilterChain two(HttpSecurity http, UserStore store, PasswordEncoder encoder)
      throws Exception {
    UserDetailsService broken =
        name -> {
          throw new IllegalStateException("the second store is down");
        };
    return api(http, "/two/**")
        .authenticationManager(
            new ProviderManager(provider(store::load, encoder), provider(broken, encoder)))
        .httpBasic(withDefaults())
        .build();
  }

  /** In place of an email, the answer to the request for a token has the token. */
  @Bean
  SecurityFilterChain oneTimeTokens(HttpSecurity http, UserStore store) throws Exception {
    var tokens = new InMemoryOneTimeTokenService();
    return guard(http, "/ott/**")
        .oneTimeTokenLogin(
            login ->
                login
                    .tokenService(tokens)
                    .authenticationProvider(
                        new OneTimeTokenAuthenticationProvider(tokens, store::load))
                    .loginProcessingUrl("/ott/login")
                    .tokenGenerationSuccessHandler(
                        (request, response, token) ->
                            response.setHeader("Token", token.getTokenValue())))
        .build();
  }

  private static DaoAuthenticationProvider provider(
      UserDetailsService users, PasswordEncoder encoder) {
    var provider = new DaoAuthenticationProvider(users);
    provider.setPasswordEncoder(encoder);
    return provider;
  }

  private static HttpSecurity api(HttpSecurity http, String paths) throws Exception {
    return guard(http, paths)
        .sessionManagement(
            sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS));
  }

  private static HttpSecurity guard(HttpSecurity http, String paths) throws Exception {
    return http.securityMatcher(paths)
        .csrf(csrf -> csrf.disable())
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated());
  }
}
