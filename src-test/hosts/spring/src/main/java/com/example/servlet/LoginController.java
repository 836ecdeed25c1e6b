package com.example.servlet;

import com.example.common.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticationException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Logs in from its own code, as the back end of a single-page application does. */
@RestController
class LoginController {
  private final AuthenticationManager passwords;

  LoginController(AuthenticationManager passwords) {
    this.passwords = passwords;
  }

  @PostMapping("/api/login")
  String login(@RequestParam String user, @RequestParam String password) {
    passwords.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(user, password));
    return Pages.PRIVATE;
  }

  @PostMapping("/api/login-catching-all")
  ResponseEntity<String> loginCatchingAll(
      @RequestParam String user, @RequestParam String password) {
    try {
      return ResponseEntity.ok(login(user, password));
    } catch (RuntimeException any) {
      return ResponseEntity.status(401).body("Wrong password");
    }
  }

  /** The code travels in the token's details, as a second factor usually does. */
  @PostMapping("/api/login-with-code")
  String login(@RequestParam String user, @RequestParam String password, @RequestParam int code) {
    var token = UsernamePasswordAuthenticationToken.unauthenticated(user, password);
    token.setDetails(code);
    passwords.authenticate(token);
    return Pages.PRIVATE;
  }

  @ExceptionHandler
  ResponseEntity<String> failed(Exception failure) {
    return ResponseEntity.status(failure instanceof AuthenticationException ? 401 : 500).build();
  }
}
