package com.example.routes.servlet;

import com.example.routes.common.Doors;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;

/** The {@link Doors}, through each way in which a servlet can read a request. */
public final class DoorServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  public static void addTo(ServletContext context) {
    ServletRegistration.Dynamic doors = context.addServlet("doors", new DoorServlet());
    doors.setAsyncSupported(true);
    doors.setMultipartConfig(new MultipartConfigElement("", -1, -1, 1 << 20));
    doors.addMapping("/door/*");
    context.addFilter("user", new BasicFilter()).addMappingForUrlPatterns(null, true, "/door/code");
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getHeader("X-Turn-Away") != null) {
      response.setStatus(HttpServletResponse.SC_FORBIDDEN);
      return;
    }
    switch (Doors.nameIn(request.getPathInfo())) {
      case "form" -> {
        // This has no effect once anything has asked for a parameter.
        request.setCharacterEncoding("UTF-8");
        answer(
            request.getParameter("user") + ":" + request.getParameter("pass"), request, response);
      }
      case "reader" -> {
        request.setCharacterEncoding("ISO-8859-1");
        StringWriter text = new StringWriter();
        request.getReader().transferTo(text);
        answer(text.toString(), request, response);
      }
      case "async" -> request.getInputStream().setReadListener(new Reading(request.startAsync()));
      default -> {
        // The conversion for Java 8 finds readAllBytes only on the JDK's own type.
        InputStream body = request.getInputStream();
        answer(Doors.text(body.readAllBytes()), request, response);
      }
    }
  }

  public static void answer(String read, HttpServletRequest request, ServletResponse to)
      throws IOException {
    send(check(read, request).join(), to);
  }

  private static CompletableFuture<Doors.Answer> check(String read, HttpServletRequest request) {
    return Doors.answer(Doors.nameIn(request.getRequestURI()), read, request::getHeader);
  }

  private static void send(Doors.Answer answer, ServletResponse to) throws IOException {
    HttpServletResponse response = (HttpServletResponse) to;
    response.setStatus(answer.status());
    answer.headers().forEach(response::setHeader);
    for (byte[] piece : answer.body()) {
      response.getOutputStream().write(piece);
      response.flushBuffer();
    }
  }

  private record Reading(AsyncContext async, ByteArrayOutputStream body) implements ReadListener {
    Reading(AsyncContext async) {
      this(async, new ByteArrayOutputStream());
    }

    @Override
    public void onDataAvailable() throws IOException {
      ServletInputStream in = async.getRequest().getInputStream();
      byte[] piece = new byte[16];
      while (in.isReady() && !in.isFinished()) {
        body.write(piece, 0, Math.max(0, in.read(piece)));
      }
    }

    @Override
    public void onAllDataRead() {
      check(Doors.text(body.toByteArray()), (HttpServletRequest) async.getRequest())
          .thenAccept(answer -> async.start(() -> end(answer)));
    }

    private void end(Doors.Answer answer) {
      try {
        send(answer, async.getResponse());
        async.complete();
      } catch (IOException e) {
        onError(e);
      }
    }

    @Override
    public void onError(Throwable failure) {
      async.complete();
    }
  }
}
