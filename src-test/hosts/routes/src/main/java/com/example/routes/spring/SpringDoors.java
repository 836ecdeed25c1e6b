package com.example.routes.spring;

import com.example.routes.common.Doors;
import com.example.routes.servlet.DoorServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.core.annotation.Order;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * The doors on Spring MVC, through its binders. Spring Security checks any Basic header first, and
 * has its own form login at {@code /door/signin}.
 */
@RestController
@Profile("doors")
public class SpringDoors {
  /** What a form is bound to. */
  public record Form(String user, String pass) {}

  @RequestMapping("/door/form")
  void form(
      @ModelAttribute("form") Form form, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    DoorServlet.answer(form.user() + ":" + form.pass(), request, response);
  }

  @RequestMapping("/door/**")
  void door(
      @RequestBody(required = false) byte[] body,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    DoorServlet.answer(body == null ? "" : Doors.text(body), request, response);
  }

  @Bean
  @Order(0)
  SecurityFilterChain doors(HttpSecurity http) {
    return http.securityMatcher("/door/**")
        .csrf(csrf -> csrf.disable())
        .httpBasic(Customizer.withDefaults())
        .sessionManagement(
            sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .formLogin(
            form ->
                form.loginPage("/door/signin")
                    .successHandler((request, response, user) -> response.setStatus(200))
                    .failureHandler((request, response, failure) -> response.setStatus(401)))
        .authenticationManager(new ProviderManager(new Passwords()))
        .build();
  }

  private static final class Passwords implements AuthenticationProvider {
    @Override
    public Authentication authenticate(Authentication login) {
      if (!login.getCredentials().toString().contains("right")) {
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
