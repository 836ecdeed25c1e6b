package com.example.routes.servlet;

import com.example.routes.common.Site;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Allows one origin, and answers its preflights. */
public final class CorsFilter extends HttpFilter {
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (Site.ALLOWED_ORIGIN.equals(request.getHeader("Origin"))) {
      Site.CORS_HEADERS.forEach(response::setHeader);
    }
    if (!request.getMethod().equals("OPTIONS")) {
      chain.doFilter(request, response);
    }
  }
}
