package dev.weir.http;

import dev.weir.config.Hook.Step;
import dev.weir.config.Value;
import dev.weir.http.RouteCoverage.Seen;
import dev.weir.http.fields.Fields;
import dev.weir.http.fields.UnreadableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one limit has read of one request, each when it could be had. A {@code cost} knows it as
 * {@code request}.
 */
public final class KeptValues {
  /**
   * The value of all requests that the application may read otherwise than Weir. With a count each,
   * a client could show Weir a new key every time.
   */
  private static final String UNCLEAR = "(unclear)";

  final RoutedLimit limit;
  private final Map<Value, @Nullable String> texts = new HashMap<>();
  private final @Nullable String method;

  KeptValues(RoutedLimit limit, @Nullable String method) {
    this.limit = limit;
    this.method = method;
  }

  /** Reads the values that can first be had at this step. */
  void read(Step step, Exchange exchange, HostCall call) {
    for (Value value : limit.reads) {
      if (value.step() == step && !texts.containsKey(value)) {
        String text = textOf(value, exchange.body, call);
        texts.put(value, text);
        if (value.kind() == Value.Kind.CLAIM) {
          exchange.traffic.coverage.note(text == null ? Seen.NO_CLAIM : Seen.CLAIM);
        }
      }
    }
  }

  private @Nullable String textOf(Value value, BodyStart body, HostCall call) {
    // A field is looked for by itself, since the application may need no other.
    List<String> names = value.kind() == Value.Kind.FIELD ? List.of(value.name()) : List.of();
    Fields fields = Values.fieldsOf(names, body, call);
    try {
      List<String> readings = new Values(call, limit.routeOf(value, call), fields).of(value);
      if (readings.size() < 2) {
        return readings.isEmpty() ? null : readings.get(0);
      } else if (value.kind() == Value.Kind.CLAIM) {
        return limit.oneOf(value, readings);
      }
      String first = readings.get(0);
      return readings.stream().allMatch(it -> isCopiesOf(first, it)) ? first : UNCLEAR;
    } catch (UnreadableException e) {
      return UNCLEAR;
    }
  }

  /** A value that comes twice alike is clear, even to an application that joins its copies. */
  private static boolean isCopiesOf(String value, String reading) {
    int copies = (reading.length() + 1) / (value.length() + 1);
    return (reading + ",").equals((value + ",").repeat(copies));
  }

  @Nullable String get(Value value) {
    return texts.get(value);
  }

  public @Nullable String get(String kind, String name) {
    return get(new Value(Value.Kind.valueOf(kind), name));
  }

  public @Nullable String method() {
    return method;
  }
}
