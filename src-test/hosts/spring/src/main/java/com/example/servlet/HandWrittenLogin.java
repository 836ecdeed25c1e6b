package com.example.servlet;

import org.springframework.http.ResponseEntity;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Checks a password itself, so that no preset sees it. */
@RestController
class HandWrittenLogin {
  private final PasswordEncoder encoder;

  HandWrittenLogin(PasswordEncoder encoder) {
    this.encoder = encoder;
  }

  @PostMapping("/api/by-hand")
  ResponseEntity<String> login(@RequestParam String password) {
    boolean isRight = encoder.matches(password, encoder.encode("right"));
    return ResponseEntity.status(isRight ? 200 : 401).build();
  }
}
