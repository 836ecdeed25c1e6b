package dev.weir.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code routes}.
 *
 * @param method in upper case; null for every method
 * @param segments of the path, decoded; none is empty
 */
public record Route(boolean excludes, @Nullable String method, List<String> segments) {
  public static final String ANY_SEGMENTS = "**";
}
