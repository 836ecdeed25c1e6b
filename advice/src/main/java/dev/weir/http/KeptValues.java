package dev.weir.http;

import dev.weir.config.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one limit has read of one request, each when it could be had. A {@code cost} knows it as
 * {@code request}.
 */
public final class KeptValues {
  final RoutedLimit limit;
  final Map<Value, @Nullable String> texts = new HashMap<>();
  private final @Nullable String method;

  KeptValues(RoutedLimit limit, @Nullable String method) {
    this.limit = limit;
    this.method = method;
  }

  public @Nullable String get(String kind, String name) {
    return texts.get(new Value(Value.Kind.valueOf(kind), name));
  }

  public @Nullable String method() {
    return method;
  }
}
