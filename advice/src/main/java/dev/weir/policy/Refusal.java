package dev.weir.policy;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.config.ErrorTemplate;
import dev.weir.config.JsonText;
import dev.weir.config.Printable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A refused call: the {@code error} of a {@code refuse}. Its text is built only when asked for. */
public final class Refusal {
  /** A client can choose the operation's name, and the message may end up in a header. */
  private static final int MAX_OPERATION_LENGTH = 128;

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
    template.details().forEach(detail -> details.put(detail.getKey(), fill(detail.getValue())));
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
    String head = "{\"type\":\"about:blank\",\"title\":\"Too Many Requests\",\"status\":429,";
    char[] escaped = JsonStringEncoder.getInstance().quoteAsString(message());
    String detail = "\"detail\":\"" + new String(escaped) + '"';
    return head + detail + ",\"retryAfterSeconds\":" + retryAfterSeconds() + "}";
  }

  public String json() {
    return JsonText.of(payload());
  }

  @Override
  public String toString() {
    return message();
  }

  /** A wait in seconds, rounded up so that waiting that long is enough. */
  static long wholeSeconds(long nanos) {
    return roundUp(nanos, 1000 * NANOS_PER_MILLI);
  }

  /** The operation comes last, so that braces in its name stay as they are. */
  private String fill(String text) {
    String filled =
        text.replace("{seconds}", Long.toString(retryAfterSeconds())).replace("{limit}", limit);
    return text.contains("{operation}")
        ? filled.replace("{operation}", Printable.masked(operation, MAX_OPERATION_LENGTH))
        : filled;
  }

  private static long roundUp(long nanos, long unit) {
    return Math.max(1, (nanos + unit - 1) / unit);
  }
}
