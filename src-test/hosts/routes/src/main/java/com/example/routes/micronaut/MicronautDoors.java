package com.example.routes.micronaut;

import com.example.routes.common.Doors;
import io.micronaut.core.annotation.Nullable;
import io.micronaut.http.HttpRequest;
import io.micronaut.http.HttpResponse;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.Put;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import io.micronaut.security.annotation.Secured;
import io.micronaut.security.rules.SecurityRule;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Flux;

/** The doors on Micronaut, through its binders. */
@Controller(
    value = "/door",
    consumes = MediaType.ALL,
    produces = MediaType.APPLICATION_OCTET_STREAM)
@Secured(SecurityRule.IS_ANONYMOUS)
public class MicronautDoors {
  @Post(
      value = "/form",
      consumes = {MediaType.APPLICATION_FORM_URLENCODED, MediaType.MULTIPART_FORM_DATA})
  CompletableFuture<HttpResponse<?>> form(String user, String pass, HttpRequest<?> request) {
    return answer("form", user + ":" + pass, request);
  }

  @Post(uris = {"/{door}", "/basic/{padding}/{door}"})
  CompletableFuture<HttpResponse<?>> post(
      String door, @Nullable @Body byte[] body, HttpRequest<?> request) {
    return answer(door, body == null ? "" : Doors.text(body), request);
  }

  @Post("/worker/hash")
  @ExecuteOn(TaskExecutors.BLOCKING)
  CompletableFuture<HttpResponse<?>> worker(@Body byte[] body, HttpRequest<?> request) {
    return post("hash", body, request);
  }

  @Put("/{door}")
  CompletableFuture<HttpResponse<?>> put(String door, @Body byte[] body, HttpRequest<?> request) {
    return post(door, body, request);
  }

  @Get("/{door}")
  CompletableFuture<HttpResponse<?>> get(String door, HttpRequest<?> request) {
    return answer(door, "", request);
  }

  private static CompletableFuture<HttpResponse<?>> answer(
      String door, String read, HttpRequest<?> request) {
    return Doors.answer(door, read, request.getHeaders()::get)
        .thenApply(
            answer ->
                HttpResponse.ok(Flux.fromIterable(answer.body()))
                    .status(answer.status())
                    .headers(Map.<CharSequence, CharSequence>copyOf(answer.headers())));
  }
}
