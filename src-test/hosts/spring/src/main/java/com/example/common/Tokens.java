package com.example.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.security.oauth2.core.DefaultOAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.server.resource.introspection.BadOpaqueTokenException;
import org.springframework.security.oauth2.server.resource.introspection.OAuth2IntrospectionException;
import org.springframework.stereotype.Component;

/** Stands in for an authorization server. */
@Component
public class Tokens {
  public static final SecretKey JWT_KEY =
      new SecretKeySpec("a-signing-key-for-tests-32-bytes".getBytes(UTF_8), "HmacSHA256");

  private final UserStore store;

  Tokens(UserStore store) {
    this.store = store;
  }

  /** Fails with the exceptions of Spring's own introspectors. */
  public CompletableFuture<OAuth2AuthenticatedPrincipal> introspect(String token) {
    return store.answer().handle((ready, outage) -> principalOf(token, outage != null));
  }

  public OAuth2AuthenticatedPrincipal introspectNow(String token) {
    try {
      return introspect(token).join();
    } catch (CompletionException e) {
      throw (OAuth2IntrospectionException) e.getCause();
    }
  }

  private static OAuth2AuthenticatedPrincipal principalOf(String token, boolean isDown) {
    if (isDown) {
      throw new OAuth2IntrospectionException("the authorization server is down");
    }
    if (!token.endsWith("-token")) {
      throw new BadOpaqueTokenException("the token is not active");
    }
    return new DefaultOAuth2AuthenticatedPrincipal(Map.of("sub", "alice"), List.of());
  }
}
