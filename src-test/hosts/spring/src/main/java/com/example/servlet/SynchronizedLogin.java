package com.example.servlet;

import com.example.common.Pages;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Logs in inside a monitor, which pins a virtual thread to its carrier before JDK 24. */
@RestController
class SynchronizedLogin {
  private final AuthenticationManager passwords;
  private final Session shared = new Session();

  SynchronizedLogin(AuthenticationManager passwords) {
    this.passwords = passwords;
  }

  @PostMapping("/api/login-synchronized/{monitor}")
  String login(
      HttpServletRequest request,
      @PathVariable String monitor,
      @RequestParam String user,
      @RequestParam String password) {
    (monitor.equals("SHARED") ? shared : new Session()).signIn(request, user, password);
    return Pages.PRIVATE;
  }

  private final class Session {
    synchronized void signIn(HttpServletRequest request, String user, String password) {
      passwords.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(user, password));
    }
  }
}
