package dev.weir.policy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.config.ErrorTemplate;
import dev.weir.config.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A refused call: the {@code error} of a {@code refuse}. Its text is built only when asked for. */
public final class Refusal {
  /** A client can choose the operation's name, and the message may end up in a header. */
  private static final int MAX_OPERATION_LENGTH = 128;

  /** Room for a route's problem. */
  private static final int PROBLEM_LENGTH = 192;

  private static final long NANOS_PER_MILLI = 1_000_000;

  private final ErrorTemplate template;
  private final long waitNanos;
  private final String operation;
  private final String limit;
  private final boolean isOwn;

  Refusal(ErrorTemplate template, long waitNanos, String operation, String limit) {
    this(template, waitNanos, operation, limit, /* isOwn= */ false);
  }

  Refusal(ErrorTemplate template, long waitNanos, String operation, String limit, boolean isOwn) {
    this.isOwn = isOwn;
    this.template = template;
    this.waitNanos = waitNanos;
    this.operation = operation;
    this.limit = limit;
  }

  public long retryAfterMs() {
    return roundUp(waitNanos, NANOS_PER_MILLI);
  }

  public long retryAfterSeconds() {
    return wholeSeconds(waitNanos);
  }

  public String message() {
    return fill(template.message());
  }

  /** What a gate throws by default, and what the {@code refuse} of an outer binding answers. */
  public RuntimeException exception() {
    return new RefusedException(this);
  }

  /** The documented error, as a new map that the host may change. */
  public Map<String, Object> payload() {
    Map<String, Object> payload = new LinkedHashMap<>();
    if (template.code() == null) {
      payload.put("message", message());
      return payload;
    }
    Map<String, Object> details = new LinkedHashMap<>();
    for (Map.Entry<String, String> detail : template.details()) {
      details.put(detail.getKey(), fill(detail.getValue()));
    }
    payload.put("code", template.code());
    payload.put("message", message());
    payload.put("retryable", true);
    payload.put("retryAfterMs", retryAfterMs());
    payload.put("details", details);
    return payload;
  }

  /** What a route would have said, if one of the user's own limits has refused. Else null. */
  public @Nullable Refusal asOfRoute() {
    return isOwn ? new Refusal(ErrorTemplate.ROUTE, waitNanos, "", limit) : null;
  }

  /**
   * The body of an HTTP 429, by RFC 9457. A script that may not read headers finds the wait here.
   */
  public String problem() {
    StringBuilder json =
        new StringBuilder(PROBLEM_LENGTH)
            .append(
                "{\"type\":\"about:blank\",\"title\":\"Too Many Requests\",\"status\":429,\"detail\":\"");
    JsonStringEncoder.getInstance().quoteAsString(message(), json);
    return json.append("\",\"retryAfterSeconds\":")
        .append(retryAfterSeconds())
        .append('}')
        .toString();
  }

  public String json() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      write(payload(), json);
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return message();
  }

  /** A wait in seconds, rounded up so that waiting that long is enough. */
  static long wholeSeconds(long nanos) {
    return roundUp(nanos, 1000 * NANOS_PER_MILLI);
  }

  /** In one pass, so that braces in an operation's name stay as they are. */
  private String fill(String text) {
    StringBuilder filled = new StringBuilder(2 * text.length());
    int from = 0;
    for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', from)) {
      filled.append(text, from, open);
      from = text.indexOf('}', open) + 1;
      if (text.startsWith("{seconds}", open)) {
        filled.append(retryAfterSeconds());
      } else if (text.startsWith("{limit}", open)) {
        filled.append(limit);
      } else {
        filled.append(Printable.masked(operation, MAX_OPERATION_LENGTH));
      }
    }
    return filled.append(text, from, text.length()).toString();
  }

  private static long roundUp(long nanos, long unit) {
    return Math.max(1, (nanos + unit - 1) / unit);
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else {
      json.writeObject(value);
    }
  }

  /** Loaded with the first error that is written as JSON. */
  private static final class Json {
    static final JsonFactory FACTORY = new JsonFactory();
  }
}
