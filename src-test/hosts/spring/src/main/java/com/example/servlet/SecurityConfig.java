package com.example.servlet;

import static org.springframework.security.config.Customizer.withDefaults;

import com.example.common.Tokens;
import com.example.common.UserStore;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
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
    var provider =
        new DaoAuthenticationProvider(
            name -> store.find(name).join().orElseThrow(() -> new UsernameNotFoundException(name)));
    provider.setPasswordEncoder(encoder);
    return new ProviderManager(provider);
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
            api -> api.opaqueToken(opaque -> opaque.introspector(tokens::introspect)))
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
