package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code method} of a binding, as written: a nested class may be spelt with a dot or a dollar,
 * and a parameter type by its simple or full name, with {@code []} for each array dimension.
 *
 * @param parameterTypes null for every overload
 */
public record MethodPattern(
    Text source, String className, String methodName, @Nullable List<String> parameterTypes) {
  @Override
  public String toString() {
    return source.value();
  }
}
