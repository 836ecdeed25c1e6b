package com.example.authorization;

import static org.springframework.security.config.Customizer.withDefaults;

import com.example.common.UserStore;
import java.util.stream.IntStream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.ldap.DefaultSpringSecurityContextSource;
import org.springframework.security.ldap.authentication.BindAuthenticator;
import org.springframework.security.ldap.authentication.LdapAuthenticationProvider;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.server.authorization.client.InMemoryRegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClientRepository;
import org.springframework.security.web.SecurityFilterChain;

/** Spring Authorization Server, and users who are local or in the directory at {@code ldap.url}. */
@SpringBootApplication(scanBasePackages = "com.example", proxyBeanMethods = false)
public class AuthorizationApplication {
  private static final int CLIENTS = 5;

  @Value("${ldap.url}")
  private String directoryUrl = "";

  public static void main(String[] args) {
    SpringApplication.run(AuthorizationApplication.class, args);
  }

  @Bean
  RegisteredClientRepository clients() {
    return new InMemoryRegisteredClientRepository(
        IntStream.rangeClosed(1, CLIENTS).mapToObj(i -> client("client" + i)).toList());
  }

  @Bean
  SecurityFilterChain tokenEndpoint(HttpSecurity http) {
    return http.securityMatcher("/oauth2/**")
        .oauth2AuthorizationServer(withDefaults())
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .build();
  }

  @Bean
  SecurityFilterChain localFirst(HttpSecurity http, UserStore store, PasswordEncoder encoder) {
    var local = new DaoAuthenticationProvider(store::load);
    local.setPasswordEncoder(encoder);
    return beforeDirectory(http, "/local/**", local);
  }

  @Bean
  SecurityFilterChain ownFirst(HttpSecurity http) {
    return beforeDirectory(http, "/own/**", new NoUsers());
  }

  private SecurityFilterChain beforeDirectory(
      HttpSecurity http, String paths, AuthenticationProvider first) {
    var directory = new DefaultSpringSecurityContextSource(directoryUrl);
    directory.afterPropertiesSet();
    var bind = new BindAuthenticator(directory);
    bind.setUserDnPatterns(new String[] {"uid={0},dc=example"});
    return http.securityMatcher(paths)
        .authenticationManager(new ProviderManager(first, new LdapAuthenticationProvider(bind)))
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .httpBasic(withDefaults())
        .build();
  }

  private static RegisteredClient client(String id) {
    return RegisteredClient.withId(id)
        .clientId(id)
        .clientSecret(id + "-password")
        .clientAuthenticationMethod(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
        .clientAuthenticationMethod(ClientAuthenticationMethod.CLIENT_SECRET_POST)
        .authorizationGrantType(AuthorizationGrantType.CLIENT_CREDENTIALS)
        .build();
  }

  /** A provider of the application's own. */
  private static final class NoUsers implements AuthenticationProvider {
    @Override
    public Authentication authenticate(Authentication login) {
      throw new BadCredentialsException("wrong password");
    }

    @Override
    public boolean supports(Class<?> type) {
      return type == UsernamePasswordAuthenticationToken.class;
    }
  }
}
