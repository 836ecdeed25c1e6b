package com.example.routes.servlet;

import com.example.routes.common.Site;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;

/** The pages of {@link Site}, mapped at {@code /AREA/*}. The error page is in a limited area. */
public final class PageServlet extends HttpServlet {
  public static final String ERROR_PAGE = "/anyone/error";

  private static final long serialVersionUID = 1L;

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    serve(request.getServletPath().substring(1), request, response);
  }

  @Override
  protected void doDelete(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    doGet(request, response);
  }

  public static void serve(String area, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    boolean isFirst = request.getDispatcherType() == DispatcherType.REQUEST;
    String query = isFirst ? String.valueOf(request.getQueryString()) : "";
    switch (query) {
      case "fail" -> throw new IllegalStateException("as asked");
      case "forward" -> request.getRequestDispatcher("/" + area + "/x").forward(request, response);
      case "timeout" -> request.startAsync().setTimeout(Site.PAUSE_MS);
      case "async", "hold" -> {
        AsyncContext async = request.startAsync();
        async.setTimeout(0);
        Site.pause(query).thenRun(async::dispatch);
      }
      case "stream", "events" -> {
        AsyncContext async = request.startAsync();
        async.setTimeout(0);
        Site.stream(
            () -> {
              response.getOutputStream().write('.');
              response.flushBuffer();
              return null;
            },
            query.equals("stream") ? async::complete : () -> {});
      }
      case "block" -> response.getWriter().write(Site.block(area));
      case "download" -> Files.copy(Site.download(), response.getOutputStream());
      case "quota" -> Site.OWN_QUOTA.forEach(response::addHeader);
      case "empty" -> {
        response.setStatus(204);
        response.flushBuffer();
      }
      case "sized" -> {
        response.setContentLength(area.length());
        response.getOutputStream().write(area.getBytes(StandardCharsets.UTF_8));
        response.flushBuffer();
        // The client has its answer while the thread is still on its way out.
        Site.pause(query).join();
      }
      case "challenge" -> {
        if (!accepts(request, response)) {
          response.setStatus(401);
        }
      }
      case "error", "redirect" -> {
        try {
          check(request, response);
        } catch (SecurityException caught) {
          response.reset();
          if (query.equals("error")) {
            response.sendError(401);
          } else {
            response.sendRedirect("/login?error");
          }
        }
      }
      default -> response.getWriter().write(Site.page(area, query));
    }
  }

  /** A check whose refusal Weir writes. */
  private static boolean accepts(HttpServletRequest request, HttpServletResponse response) {
    return true;
  }

  /** A check whose refusal the application takes for a wrong password. */
  private static void check(HttpServletRequest request, HttpServletResponse response) {}
}
