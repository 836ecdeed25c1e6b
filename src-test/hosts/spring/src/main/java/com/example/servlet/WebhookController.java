package com.example.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Takes webhooks, and checks their token without Spring Security. */
@RestController
class WebhookController {
  private static final byte[] TOKEN = "hook-token".getBytes(UTF_8);

  @PostMapping("/hooks/deploy")
  ResponseEntity<String> receive(
      @RequestHeader(name = "X-Hook-Token", required = false) String token) {
    if (token == null || !MessageDigest.isEqual(TOKEN, token.getBytes(UTF_8))) {
      return ResponseEntity.status(401).body("Unauthorized");
    }
    return ResponseEntity.ok("accepted");
  }
}
