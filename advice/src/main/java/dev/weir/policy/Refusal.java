package dev.weir.policy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.weir.config.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;

/** A refused call: the {@code error} of a {@code refuse}. Its text is built only when asked for. */
public final class Refusal {
  /** A client can choose the operation's name, and the message may end up in a header. */
  private static final int MAX_OPERATION_LENGTH = 128;

  private static final long NANOS_PER_MILLI = 1_000_000;

  private final ErrorForm form;
  private final long waitNanos;
  private final String operation;
  private final String limit;

  Refusal(ErrorForm form, long waitNanos, String operation, String limit) {
    this.form = form;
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
    return form.message(this);
  }

  /** The documented error, as a new map that the host may change. */
  public Map<String, Object> payload() {
    return form.payload(this);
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

  String operation() {
    return Printable.masked(operation, MAX_OPERATION_LENGTH);
  }

  String limit() {
    return limit;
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
