package com.example.routes.servlet;

import com.example.routes.common.Site;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.Principal;
import java.util.Base64;

/** A login of the application's own, which shows its user through a wrapper as frameworks do. */
public final class BasicFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String encoded = request.getHeader("Authorization").substring("Basic ".length());
    String[] pair =
        new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8).split(":");
    if (!Site.isRight(pair[1])) {
      response.sendError(401);
      return;
    }
    chain.doFilter(
        new HttpServletRequestWrapper(request) {
          @Override
          public Principal getUserPrincipal() {
            return () -> pair[0];
          }
        },
        response);
  }
}
