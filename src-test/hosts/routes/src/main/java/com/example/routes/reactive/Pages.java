package com.example.routes.reactive;

import com.example.routes.common.Site;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The pages of {@link Site} as streams of text. */
public final class Pages {
  /** Tomcat sends nothing of a stream of plain text until it has this much. */
  private static final String FULL_BUFFER = ".".repeat(8192);

  private Pages() {}

  public static Flux<String> body(String area, String query) {
    Duration pause = Duration.ofMillis(Site.PAUSE_MS);
    return switch (query) {
      case "fail" -> Flux.error(new IllegalStateException("as asked"));
      case "timeout" -> Flux.<String>never().timeout(pause);
      case "stream", "events" -> Flux.interval(pause).onBackpressureDrop().map(tick -> FULL_BUFFER);
      case "async", "hold" -> Mono.fromFuture(Site.pause(query)).thenMany(Flux.just(area));
      case "download" -> Flux.just(FULL_BUFFER).repeat();
      case "block" ->
          Mono.fromCallable(() -> Site.block(area)).subscribeOn(Schedulers.boundedElastic()).flux();
      case "empty" -> Flux.empty();
      default -> Flux.just(Site.page(area, query));
    };
  }
}
