package dev.weir.demo.tour;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** What the gateway said to one request, in a few words. */
record Answer(Kind kind, String summary, @Nullable JsonNode error) {
  enum Kind {
    ACCEPTED,
    /** The gateway's own no. */
    REJECTED,
    /** Weir's no. */
    LIMITED
  }

  static Answer of(JsonNode frame) {
    JsonNode error = frame.get("error");
    if (error == null) {
      return new Answer(Kind.ACCEPTED, "ok", null);
    }
    boolean limited =
        error.has("retryAfterMs") || error.path("message").asText().contains("rate limit");
    String code = error.at("/details/code").asText(error.path("code").asText());
    return new Answer(limited ? Kind.LIMITED : Kind.REJECTED, code, limited ? error : null);
  }

  static Answer of(HttpResponse<String> response) {
    Kind kind =
        switch (response.statusCode()) {
          case 200 -> Kind.ACCEPTED;
          case 429 -> Kind.LIMITED;
          default -> Kind.REJECTED;
        };
    String wait =
        response.headers().firstValue("Retry-After").map(s -> ", Retry-After: " + s).orElse("");
    return new Answer(kind, response.statusCode() + " " + response.body() + wait, null);
  }
}
