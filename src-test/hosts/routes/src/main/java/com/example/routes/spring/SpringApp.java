package com.example.routes.spring;

import com.example.routes.common.Site;
import com.example.routes.servlet.PageServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.ldap.core.DirContextAdapter;
import org.springframework.ldap.core.DirContextOperations;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.ldap.authentication.LdapAuthenticationProvider;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.CrossOrigin;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** Spring MVC and Spring Security. Its origin is allowed by an annotation, behind every filter. */
@SpringBootApplication(proxyBeanMethods = false)
@RestController
public class SpringApp {
  public static void main(String[] args) {
    Environment started =
        SpringApplication.run(
                SpringApp.class,
                "--server.port=0",
                "--spring.mvc.hiddenmethod.filter.enabled=true",
                "--server.address=127.0.0.1",
                "--server.servlet.context-path=" + Site.CONTEXT,
                "--server.forward-headers-strategy=framework")
            .getEnvironment();
    Site.announce(started.getRequiredProperty("local.server.port", Integer.class));
  }

  @CrossOrigin(origins = Site.ALLOWED_ORIGIN, allowCredentials = "true")
  @RequestMapping(
      path = "/{area}/**",
      method = {RequestMethod.GET, RequestMethod.DELETE})
  void page(
      @PathVariable("area") String area, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    PageServlet.serve(area, request, response);
  }

  @Bean
  SecurityFilterChain security(HttpSecurity http) {
    return http.authorizeHttpRequests(
            pages ->
                pages
                    .dispatcherTypeMatchers(DispatcherType.ASYNC)
                    .permitAll()
                    .requestMatchers("/user/**")
                    .authenticated()
                    .anyRequest()
                    .permitAll())
        .csrf(csrf -> csrf.disable())
        .httpBasic(Customizer.withDefaults())
        .authenticationManager(
            new ProviderManager(new LdapAuthenticationProvider(SpringApp::bind), new Passwords()))
        .build();
  }

  /** Stands in for a directory, which ignores letter case. */
  private static DirContextOperations bind(Authentication login) {
    if (!login.getName().toLowerCase(Locale.ROOT).startsWith("dir")) {
      throw new BadCredentialsException("no such entry");
    }
    return new DirContextAdapter("uid=" + login.getName().strip());
  }

  private static final class Passwords implements AuthenticationProvider {
    @Override
    public Authentication authenticate(Authentication login) {
      if (!Site.isRight(login.getCredentials().toString())) {
        throw new BadCredentialsException("wrong");
      }
      return UsernamePasswordAuthenticationToken.authenticated(login.getName(), null, List.of());
    }

    @Override
    public boolean supports(Class<?> type) {
      return true;
    }
  }
}
