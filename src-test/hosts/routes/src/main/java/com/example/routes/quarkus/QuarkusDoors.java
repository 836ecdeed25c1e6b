package com.example.routes.quarkus;

import com.example.routes.common.Doors;
import io.quarkus.virtual.threads.VirtualThreads;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Inject;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;

/** The doors on Quarkus REST: on a virtual thread, on a worker, and the rest on the event loop. */
@Path("/door")
public class QuarkusDoors {
  /** What {@code @RunOnVirtualThread} uses. The annotation itself needs a build on Java 21. */
  @Inject @VirtualThreads ExecutorService virtualThreads;

  @POST
  @Path("stream")
  public CompletableFuture<Response> stream(byte[] body, HttpServerRequest request) {
    return CompletableFuture.supplyAsync(() -> post(body, request).join(), virtualThreads);
  }

  @POST
  @Path("form")
  public Response form(
      @FormParam("user") String user, @FormParam("pass") String pass, HttpServerRequest request) {
    return answer(user + ":" + pass, request).join();
  }

  @POST
  @Path("{door:.+}")
  public CompletableFuture<Response> post(byte[] body, HttpServerRequest request) {
    return answer(body == null ? "" : Doors.text(body), request);
  }

  @GET
  @Path("{door:.+}")
  public CompletableFuture<Response> get(HttpServerRequest request) {
    return answer("", request);
  }

  private static CompletableFuture<Response> answer(String read, HttpServerRequest request) {
    return Doors.answer(Doors.nameIn(request.path()), read, request::getHeader)
        .thenApply(
            answer -> {
              ByteArrayOutputStream body = new ByteArrayOutputStream();
              answer.body().forEach(body::writeBytes);
              Response.ResponseBuilder response = Response.status(answer.status());
              answer.headers().forEach(response::header);
              return response.entity(body.toByteArray()).build();
            });
  }
}
