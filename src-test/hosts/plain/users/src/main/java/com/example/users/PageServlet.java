package com.example.users;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Serves the pages in any Jakarta Servlet container. */
public final class PageServlet extends HttpServlet {
  private final Pages pages;

  public PageServlet(Pages pages) {
    this.pages = pages;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getContextPath() + request.getServletPath();
    if (path.endsWith("/api-login")) {
      logIn(request, response);
    } else if (path.endsWith("/greeting")) {
      // Templates ask who the visitor is many times a page.
      response.getWriter().print(request.getRemoteUser() + " " + request.isUserInRole("user"));
    } else {
      response.getWriter().print(pages.at(path).join());
    }
  }

  private static void logIn(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    try {
      request.login(request.getParameter("user"), request.getParameter("password"));
      response.getWriter().print(Pages.PRIVATE);
    } catch (ServletException failed) {
      response.sendError(HttpServletResponse.SC_UNAUTHORIZED);
    }
  }
}
