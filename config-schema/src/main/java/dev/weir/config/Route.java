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

  /** Whether a segment is a {@code {NAME}}, which matches as a star does. */
  public static boolean isNamed(String segment) {
    return segment.startsWith("{");
  }

  /** The place of the segment {@code {name}} in every path that matches, or else -1. */
  public int indexOf(String name) {
    int index = segments.indexOf("{" + name + "}");
    return segments.subList(0, Math.max(0, index)).contains(ANY_SEGMENTS) ? -1 : index;
  }
}
