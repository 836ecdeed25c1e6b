package com.example.users;

import java.io.IOException;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** Serves the pages on the older servlet API. */
public final class JavaxPageServlet extends HttpServlet {
  private final Pages pages;

  public JavaxPageServlet(Pages pages) {
    this.pages = pages;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = request.getContextPath() + request.getServletPath();
    try {
      if (path.endsWith("/api-login")) {
        request.login(request.getParameter("user"), request.getParameter("password"));
        response.getWriter().print(Pages.PRIVATE);
      } else if (path.endsWith("/greeting")) {
        response.getWriter().print(request.getRemoteUser() + " " + request.isUserInRole("user"));
      } else {
        response.getWriter().print(pages.at(path).join());
      }
    } catch (ServletException failed) {
      response.sendError(HttpServletResponse.SC_UNAUTHORIZED);
    }
  }
}
