package com.example.boot1;

import com.example.users.JavaxPageServlet;
import com.example.users.Pages;
import com.example.users.UserStore;
import java.io.UncheckedIOException;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.authentication.builders.AuthenticationManagerBuilder;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityConfigurerAdapter;
import org.springframework.security.core.Authentication;

/** Basic logins on Spring Boot 1.5, which brings Spring Security 4.2 and Tomcat 8.5. */
@Configuration
@EnableAutoConfiguration
@EnableWebSecurity
public class Boot1App extends WebSecurityConfigurerAdapter {
  private final UserStore users = new UserStore();

  public static void main(String[] args) {
    String port =
        SpringApplication.run(
                Boot1App.class,
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.tomcat.accept-count=512",
                "--logging.level.root=warn")
            .getEnvironment()
            .getProperty("local.server.port");
    System.out.println("listening on " + port);
  }

  /** It has the name of Spring's own, which it replaces. */
  @Bean
  ServletRegistrationBean dispatcherServletRegistration() {
    return new ServletRegistrationBean(new JavaxPageServlet(new Pages(users)), "/");
  }

  @Override
  protected void configure(HttpSecurity http) throws Exception {
    http.antMatcher("/basic/**").httpBasic();
    http.authorizeRequests().antMatchers("/basic/page", "/basic/slow").authenticated();
  }

  @Override
  protected void configure(AuthenticationManagerBuilder manager) {
    manager.authenticationProvider(new StoreProvider(users));
  }

  private record StoreProvider(UserStore users) implements AuthenticationProvider {
    @Override
    public Authentication authenticate(Authentication login) {
      try {
        if (users.check(login.getName(), (String) login.getCredentials())) {
          return new UsernamePasswordAuthenticationToken(login.getName(), null, List.of());
        }
        throw new BadCredentialsException("Bad credentials");
      } catch (UncheckedIOException outage) {
        throw new AuthenticationServiceException("The store is down", outage);
      }
    }

    @Override
    public boolean supports(Class<?> type) {
      return type == UsernamePasswordAuthenticationToken.class;
    }
  }
}
