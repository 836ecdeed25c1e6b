package com.example.boot2;

import static org.springframework.security.config.Customizer.withDefaults;

import com.example.common.Tokens;
import com.example.common.UserStore;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.web.SecurityFilterChain;

/** Basic logins and bearer tokens on Spring Security 5.7. */
@SpringBootApplication(scanBasePackages = "com.example", proxyBeanMethods = false)
public class Boot2Application {
  public static void main(String[] args) {
    SpringApplication.run(Boot2Application.class, args);
  }

  @Bean
  UserDetailsService users(UserStore store) {
    return store::load;
  }

  @Bean
  JwtDecoder jwtDecoder() {
    return NimbusJwtDecoder.withSecretKey(Tokens.JWT_KEY).build();
  }

  @Bean
  SecurityFilterChain logins(HttpSecurity http) throws Exception {
    return http.antMatcher("/*/page")
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .httpBasic(withDefaults())
        .oauth2ResourceServer(api -> api.jwt(withDefaults()))
        .build();
  }
}
