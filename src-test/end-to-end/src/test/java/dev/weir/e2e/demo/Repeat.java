package dev.weir.e2e.demo;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes the same request again and again. */
public final class Repeat {
  private Repeat() {}

  public static <T> List<T> times(int count, Supplier<T> request) {
    return Stream.generate(request).limit(count).toList();
  }
}
